package check

// The diagnoses that several exercises share. The class summary counts by name,
// so one fault keeps one name.
var (
	inputChanged = Diagnosis{Name: "input changed", Hint: "A slice shares its numbers with the caller, " +
		"so writing to an argument changes the caller's data. Work on a copy: slices.Clone makes one, " +
		"and a slice of slices needs one for each row."}
	strictTest = Diagnosis{Name: "< 0 for ≤ 0", Hint: "A score of exactly 0 is a mistake too. " +
		"Otherwise w = 0, b = 0 makes no mistakes, and training never starts."}
	biasForgotten = Diagnosis{Name: "bias forgotten", Hint: "b is the weight on a constant input x₀ = 1. " +
		"It is part of every score, and an update moves it like any other weight."}
	zeroOneLabels = Diagnosis{Name: "0/1 labels", Hint: "The classes here are +1 and −1, never 0. " +
		"A label or a prediction is being treated as 0 or 1."}
	signFlipped = Diagnosis{Name: "sign flipped", Hint: "y·score is positive when the point is on the right side, " +
		"and an update adds ηyx, to make it larger."}
	everyPoint = Diagnosis{Name: "update on every point", Hint: "The perceptron learns only from mistakes. " +
		"A point with y·score > 0 leaves w and b as they are."}
	labelForgotten = Diagnosis{Name: "label forgotten", Hint: "Which side is right, and which way to move, " +
		"both depend on the label: multiply by y."}
	rateForgotten = Diagnosis{Name: "learning rate forgotten", Hint: "η scales the whole update, " +
		"that of b as well as that of w."}
	oneForgotten = Diagnosis{Name: "x₀ = 1 forgotten", Hint: "With a bias, the perceptron works on the " +
		"augmented point (1, x), whose squared length is 1 + ‖x‖²."}
	epochCutShort = Diagnosis{Name: "stops at the first mistake", Hint: "After an update the epoch goes on " +
		"with the next point. It does not end, or start again."}
	biasPerFeature = Diagnosis{Name: "bias added for each feature", Hint: "Update b once, outside the loop over the features."}
	resultVaries   = Diagnosis{Name: "the result changes from call to call", Hint: "The same input gave two different results. " +
		"Look for random numbers, a global variable that keeps its value, or a loop over a map."}

	thresholdForBias = Diagnosis{Convention: true, Name: "a threshold for a bias", Hint: "Your code subtracts b from w·x, " +
		"as if it were a threshold. Add it: the score is w·x + b."}
	errorTimesInput = Diagnosis{Convention: true, Name: "η(y − ŷ)x", Hint: "Your code multiplies by y − ŷ, the label minus " +
		"the prediction. On a mistake that is 2y, so the step is twice as long, and a score of 0 may count as right. " +
		"Add ηyx whenever y·score ≤ 0."}
	tiePredicts = Diagnosis{Convention: true, Name: "a zero score predicts a class", Hint: "Your code gives a score of " +
		"exactly 0 to one of the classes. Here it is a mistake for either label: test y·score ≤ 0."}
)

// The diagnoses of margins and bounds.
var (
	noDivision = Diagnosis{Name: "no division by ‖w‖", Hint: "Doubling w and b doubles the score but leaves " +
		"the line where it is. A distance is the score divided by the length of the weights."}
	rootForgotten = Diagnosis{Name: "square root forgotten", Hint: "A sum of squares is a squared length. " +
		"Take math.Sqrt of it."}
	marginsMixed = Diagnosis{Name: "margins mixed", Hint: "The distance in the picture divides by ‖w‖. " +
		"The theorem's margin is measured in the augmented space, and divides by ‖(b, w)‖. This exercise asks for the distance in the picture."}
	radiusWithoutOne = Diagnosis{Name: "R without the 1", Hint: "With a bias, the perceptron works on the " +
		"augmented point (1, x), so R is the largest √(1 + ‖x‖²)."}
	radiusFromCentre = Diagnosis{Name: "R from the centre", Hint: "An update adds the point itself to the weights, " +
		"so R is measured from the origin, not from the middle of the data."}
	ratioNotSquared = Diagnosis{Name: "R/γ not squared", Hint: "kγ ≤ √k·R gives √k ≤ R/γ, so k ≤ (R/γ)²."}
)
