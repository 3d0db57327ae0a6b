"""Speed, streams and safety. None of this is needed to understand backpropagation."""
