"""From a spreadsheet to predictions. Only notebook 10 needs this."""
