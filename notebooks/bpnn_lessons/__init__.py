"""What only the notebooks need. Each lesson's figures, panels and checkers bear its name."""
