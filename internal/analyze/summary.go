package analyze

// A Summary is a pair's result in the words that the command prints.
type Summary struct {
	Outcome     string
	Explanation []string
	// Augmented and ThroughOrigin each give R, γ and the most mistakes; Own is
	// that of the run's space.
	Augmented, ThroughOrigin, Own []string
}

// Summary words the pair's result.
func (p *Pair) Summary() Summary {
	return Summary{
		Outcome: p.outcome(), Explanation: p.sentences(),
		Augmented: numbersOf(p.Augmented), ThroughOrigin: numbersOf(p.ThroughOrigin), Own: p.ownNumbers(),
	}
}
