import re

from .catalogue import moved


def bold_numbers(panel, **values):
    return [float(n) for n in re.findall(r"<b>(-?\d[\d.e-]*)", moved(panel, **values))]
