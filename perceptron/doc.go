// Package perceptron trains Rosenblatt's perceptron and measures the quantities of Novikoff's
// convergence theorem.
//
// [Train] runs the textbook algorithm, and a [Trainer] varies it. The [Run] that comes back says
// why it stopped, and replays its steps. [Novikoff] gives the radius R, the best margin γ and the
// bound (R/γ)² of a set, with a certificate; [Run.Proof] follows the proof along a run.
//
//	easy := data.Iris().Select("petal length", "petal width").Pair("setosa", "versicolor")
//	fmt.Println(perceptron.Train(easy))
//	fmt.Println(perceptron.Novikoff(easy, perceptron.Augmented))
//
// To read the source, take the files in this order:
//
//  1. learner.go is the algorithm, on one screen. The package's example is the same as a plain loop.
//  2. trainer.go, order.go and epochs.go hold its settings, and say which point comes next and when to stop.
//  3. run.go replays a run, step by step.
//  4. geometry.go gives R and γ, and proof.go follows the proof. guarantee.go extends it to any data and start.
//  5. worst.go looks for the order that forces the most mistakes.
//
// The other files are the family: pocket, averaged, dual and multiclass perceptrons, and evaluation.
// fast.go, sparse.go and the folder internal only make things fast, and are tested equal to the plain code.
//
// A score is the float64 sum of the rounded products wⱼxⱼ, left to right, and then the bias, so a
// run has the same bits on every platform and in a plain loop of your own.
//
// An outcome, such as the epoch limit or a set that no plane separates, is a value. A slip in an
// argument, such as a negative rate, panics with a message that says how to fix it.
package perceptron
