"""From lines to headings, zones and sections."""
