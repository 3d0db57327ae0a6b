"""The live experiments. Each function whose name ends in _panel makes one, on panel.Panel."""
