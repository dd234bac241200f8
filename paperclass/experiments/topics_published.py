"""The figures that Nguyen and Shirai print in Tables 3 to 8, and the claims that they draw.

A row is one system and its ten metrics in percent; or two systems, and the p-values of the second's
lead in exact match, micro-F and macro-F. A system is named by its method and settings; "DF" is the
document-frequency cut.
"""

_PRINTED = {
    "Table 3: ML-kNN": """
mlknn all binary                    | 39.91 44.32 48.63 44.55 48.73 42.90 45.63 42.72 26.02 37.39
mlknn all tfidf                     | 34.23 37.68 41.15 37.76 41.18 36.08 38.46 33.90 20.70 29.26
mlknn all binary DF                 | 41.68 46.06 50.43 46.24 50.48 44.47 47.28 46.29 26.63 38.08
mlknn all tfidf DF                  | 40.41 44.27 47.99 44.54 48.04 42.45 45.07 43.15 28.21 35.83
mlknn taic binary                   | 36.81 40.94 45.00 41.12 45.06 39.61 42.16 42.75 22.75 33.67
mlknn taic tfidf                    | 38.44 42.40 46.30 42.59 46.37 40.84 43.43 44.29 27.32 36.48
mlknn taic binary DF                | 37.98 42.14 46.35 42.23 46.33 40.62 43.29 44.80 24.13 35.23
mlknn taic tfidf DF                 | 41.43 45.86 50.02 46.27 50.23 44.57 47.22 47.82 29.75 40.33
mlknn taic+signoun tfidf            | 39.04 42.62 46.22 42.73 46.30 40.74 43.34 41.02 26.16 35.35
mlknn taic+signoun tfidf DF         | 41.48 45.96 50.29 46.27 50.39 44.56 47.30 46.73 29.00 39.24
mlknn taic+bigram tfidf             | 39.30 43.33 47.29 43.56 47.34 41.77 44.38 43.01 26.60 36.40
mlknn taic+bigram tfidf DF          | 42.54 46.69 50.59 47.05 50.87 45.17 47.85 49.03 30.49 40.09
mlknn taic+bigram+signoun tfidf     | 40.46 44.38 48.21 44.56 48.35 42.70 45.35 42.28 27.44 36.47
mlknn taic+bigram+signoun tfidf DF  | 43.36 47.20 50.79 47.58 51.11 45.43 48.10 46.24 30.22 39.56
""",
    "Table 4: the binary approach": """
binary all binary                   | 47.57 53.74 57.60 56.08 57.53 54.44 55.93 52.69 43.79 48.58
binary all tfidf                    | 46.55 59.00 62.51 68.89 57.57 67.44 62.10 49.22 58.83 53.55
binary all binary DF                | 46.60 52.71 56.58 54.99 56.60 53.42 54.96 52.03 42.55 47.40
binary all tfidf DF                 | 48.22 59.17 62.83 67.45 57.67 65.79 61.45 49.05 57.00 52.22
binary taic binary                  | 44.17 50.41 53.88 53.25 53.97 51.69 52.80 48.35 41.73 44.77
binary taic tfidf                   | 51.72 61.80 65.10 68.93 62.15 67.26 64.58 55.59 59.35 56.74
binary taic binary DF               | 43.36 49.59 53.02 52.47 53.13 50.93 52.00 47.45 41.04 43.85
binary taic tfidf DF                | 51.01 60.57 64.37 66.69 61.66 65.08 63.31 56.16 57.24 56.59
binary taic+signoun tfidf           | 52.84 62.95 66.27 69.98 63.40 68.41 65.79 56.52 59.62 57.79
binary taic+signoun tfidf DF        | 52.23 61.61 65.14 67.73 62.59 66.32 64.39 57.08 58.25 57.36
binary taic+bigram tfidf            | 52.94 63.37 66.90 70.57 63.91 68.89 66.29 57.59 61.27 58.59
binary taic+bigram tfidf DF         | 52.18 61.75 65.54 67.87 62.83 66.24 64.47 57.66 58.38 57.68
binary taic+bigram+signoun tfidf    | 53.80 64.05 67.38 71.20 64.57 69.65 66.99 58.17 61.36 59.72
binary taic+bigram+signoun tfidf DF | 53.35 62.77 66.32 68.94 63.58 67.47 65.45 57.88 59.14 58.40
""",
    "Table 5: segments against the whole text": """
binary all tfidf    | binary taic tfidf    | 0 0.001 0.0019
binary all tfidf DF | binary taic tfidf DF | 0.009 0.0231 0.0061
""",
    "Table 6: the title features": """
binary taic tfidf    | binary taic+signoun tfidf           | 0.0181 0.0004 0.022
binary taic tfidf    | binary taic+bigram tfidf            | 0.0046 0 0
binary taic tfidf    | binary taic+bigram+signoun tfidf    | 0.0002 0 0
binary taic tfidf DF | binary taic+signoun tfidf DF        | 0.0131 0.0019 0.0087
binary taic tfidf DF | binary taic+bigram tfidf DF         | 0.0076 0.0004 0.0051
binary taic tfidf DF | binary taic+bigram+signoun tfidf DF | 0 0 0
""",
    "Table 7: the back-off model": """
backoff BM1 80-80-50-50 | 60.04 67.21 72.01 69.75 70.20 67.39 68.76 65.66 59.90 61.97
backoff BM1 80-80-70-50 | 60.14 67.09 71.97 69.32 70.43 66.91 68.61 65.80 59.43 61.73
backoff BM1 80-80-80-50 | 60.45 67.25 72.07 69.44 70.58 67.04 68.75 66.33 59.85 62.16
backoff BM2 80-80-50-50 | 58.27 65.29 70.25 67.65 68.09 65.30 66.66 62.59 56.88 59.65
backoff BM2 80-80-70-50 | 59.23 65.77 70.81 67.50 69.21 65.13 67.10 63.58 56.88 60.09
backoff BM2 80-80-80-50 | 59.18 65.72 70.77 67.48 69.24 65.04 67.07 63.76 56.88 60.30
backoff BM3 80-80-50-50 | 58.42 65.58 70.19 68.40 68.03 66.20 67.09 61.71 57.74 59.57
backoff BM3 80-80-70-50 | 58.36 65.31 70.02 67.69 68.43 65.53 66.94 62.47 57.04 59.57
backoff BM3 80-80-80-50 | 58.42 65.32 70.05 67.69 68.47 65.49 66.94 62.70 57.33 59.73
backoff BM4 80-80-50-50 | 57.45 65.07 70.07 68.02 67.50 65.57 66.51 61.22 57.06 59.23
backoff BM4 80-80-70-50 | 58.31 65.24 70.29 67.34 68.57 64.91 66.68 62.24 56.62 59.80
backoff BM4 80-80-80-50 | 58.21 65.12 70.18 67.29 68.21 64.87 66.49 62.06 56.61 59.69
backoff BM5 80-80-50-50 | 59.79 66.97 71.67 69.72 69.59 67.40 68.47 63.48 59.23 61.24
backoff BM5 80-80-70-50 | 60.09 67.06 71.81 69.57 70.24 67.17 68.67 64.49 59.34 61.69
backoff BM5 80-80-80-50 | 60.29 67.15 71.95 69.52 70.45 67.09 68.72 64.56 59.22 61.67
backoff BM6 80-80-50-50 | 57.00 64.78 69.98 67.67 67.64 65.14 66.34 62.14 56.73 58.92
backoff BM6 80-80-70-50 | 57.86 65.13 70.40 67.34 68.87 64.78 66.75 63.40 56.40 59.64
backoff BM6 80-80-80-50 | 58.21 65.34 70.56 67.55 68.71 64.96 66.76 63.46 56.90 60.15
""",
    "Table 8: the three models": """
mlknn taic+bigram+signoun tfidf     | binary taic+bigram+signoun tfidf    | 0 0 0
mlknn taic+bigram+signoun tfidf DF  | binary taic+bigram+signoun tfidf DF | 0 0 0
binary taic+bigram+signoun tfidf    | backoff BM5 80-80-50-50             | 0 0.0445 0.0659
binary taic+bigram+signoun tfidf    | backoff BM5 80-80-70-50             | 0 0.0191 0.0493
binary taic+bigram+signoun tfidf    | backoff BM5 80-80-80-50             | 0 0.0164 0.0459
binary taic+bigram+signoun tfidf DF | backoff BM6 80-80-50-50             | 0.0001 0.2205 0.4758
binary taic+bigram+signoun tfidf DF | backoff BM6 80-80-70-50             | 0 0.0721 0.3054
binary taic+bigram+signoun tfidf DF | backoff BM6 80-80-80-50             | 0 0.067 0.258
binary taic+bigram+signoun tfidf    | backoff BM1 80-80-50-50             | 0 0.0151 0.0107
binary taic+bigram+signoun tfidf    | backoff BM1 80-80-70-50             | 0 0.0241 0.0193
binary taic+bigram+signoun tfidf    | backoff BM1 80-80-80-50             | 0 0.0148 0.0118
""",
}
TABLES = {
    title: [
        (tuple(map(str.strip, names)), tuple(map(float, figures.split())))
        for *names, figures in (line.split("|") for line in text.strip().splitlines())
    ]
    for title, text in _PRINTED.items()
}

# Each claim, and the pair of systems that it is judged by: the second is said to be better.
_BEST_BINARY = "binary taic+bigram+signoun tfidf"
CLAIMS = {
    "Segments beat the whole text": ("binary all tfidf", "binary taic tfidf"),
    "Title features help": ("binary taic tfidf", _BEST_BINARY),
    "Binary beats ML-kNN": ("mlknn taic+bigram+signoun tfidf", _BEST_BINARY),
    "Back-off beats binary": (_BEST_BINARY, "backoff BM1 80-80-80-50"),
}
