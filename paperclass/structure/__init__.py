"""Find the parts of a paper. The stages, in order:

sheet                               text or lines as one string
layout (numbering, naming, looks)   its headings, by rule; `grammar` and `merit` read their words
front, title                        what stands above them
given                               the same, for a format's own sections
zones                               the segments that topic models read, with no trained model
outline (headings, sections)        sections with levels and classes; `asides` and `prose` fill them
"""
