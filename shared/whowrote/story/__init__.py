"""Stories in the manner of r/AmItheAsshole."""
