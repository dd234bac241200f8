"""What a printed page holds beside its running text, known by how a line begins."""

import re

# "Figure 2 shows" opens no caption.
CAPTION = re.compile(
    r"(?=[A-Z])(?i:(?:supplementary |extended data )?"
    r"(?:fig(?:ure)?|tab(?:le)?|algorithm|scheme|listing|box)\.? ?)"
    r"(?:[A-Z]?\.?\d{1,3}(?:[.-]\d{1,3})?[a-z]?|[IVX]{1,5})(?:$| ?[:.|–—-](?!\d)| (?=[A-Z(]))"
)
# The sign is often in a font that does not say what it shows.
COPYRIGHT = re.compile(r"(?:(?:Crown )?Copyright\W{0,4}|[©Ó\ufffd] ?)(?:19|20)\d\d\b")
