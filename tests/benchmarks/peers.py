"""What people would use instead. Each learner maps training records to a scoring function.

As a program, for timing: train RECORDS MODEL [LEARNER], classify RECORDS MODEL, or pdf FILE...
It imports nothing of paperclass then, and no more of a peer than the job needs.
"""

import json
import pickle
import re
import sys
import tempfile
from functools import partial

SEGMENT_WEIGHTS = {"title": 1, "abstract": 0.7, "key": 1, "references": 0.7}


def whole_text(record):
    return " ".join(filter(None, map(record.get, ("title", "abstract", "text"))))


def scikit_learn(records, segmented=False):
    """TF-IDF and calibrated linear SVMs: on the whole text, or on our segments, block by block."""
    from operator import itemgetter

    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.pipeline import FeatureUnion
    from sklearn.preprocessing import MultiLabelBinarizer
    from sklearn.svm import LinearSVC

    words = partial(TfidfVectorizer, min_df=2, stop_words="english")
    inputs, vectorizer = whole_text, words()
    if segmented:
        inputs = itemgetter("segments")
        blocks = [
            (name, words(preprocessor=itemgetter(name), sublinear_tf=True))
            for name in SEGMENT_WEIGHTS
            if any(record["segments"][name] for record in records)
        ]
        vectorizer = FeatureUnion(
            blocks, transformer_weights={n: SEGMENT_WEIGHTS[n] for n, _ in blocks}
        )
    binarizer = MultiLabelBinarizer()
    svms = OneVsRestClassifier(CalibratedClassifierCV(LinearSVC(), ensemble=False))
    targets = binarizer.fit_transform(record["labels"] for record in records)
    svms.fit(vectorizer.fit_transform(list(map(inputs, records))), targets)
    return partial(_scikit_scores, inputs, vectorizer, svms, list(binarizer.classes_))


def _scikit_scores(inputs, vectorizer, svms, labels, records):
    rows = svms.predict_proba(vectorizer.transform(list(map(inputs, records))))
    return [dict(zip(labels, row.tolist())) for row in rows]


def fast_text(records):
    """One-versus-all fastText, on the title, abstract, introduction and conclusion."""
    import fasttext

    labels = sorted({label for record in records for label in record["labels"]})
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as file:
        for record in records:
            print(
                *(f"__label__{labels.index(x)}" for x in record["labels"]), _line(record), file=file
            )
        file.flush()
        model = fasttext.train_supervised(
            file.name, loss="ova", lr=1.0, epoch=100, dim=64, minCount=2, thread=1, verbose=0
        )
        model.save_model(file.name)
        with open(file.name, "rb") as saved:
            return partial(_fast_scores, saved.read(), labels)


def _line(record):
    parts = record["segments"]
    return " ".join(re.findall(r"\w+", f"{parts['title']} {parts['key']}".lower()))


def _fast_scores(saved, labels, records):
    import fasttext

    with tempfile.NamedTemporaryFile(buffering=0) as file:
        file.write(saved)
        predict = fasttext.load_model(file.name).f.predict  # the public one fails under NumPy 2
    rows = (predict(_line(record) + "\n", -1, 0.0, "strict") for record in records)
    return [{labels[int(name[9:])]: p for p, name in row} for row in rows]


LEARNERS = {
    "scikit-learn, whole text": scikit_learn,
    "scikit-learn, our segments": partial(scikit_learn, segmented=True),
    "fastText, our segments": fast_text,
}


def chosen(scores):
    """The labels over one half, or else the best."""
    return [label for label, p in scores.items() if p > 0.5] or [max(scores, key=scores.get)]


def main(job, *paths):
    if job == "pdf":
        import pypdf

        for path in paths:
            print(json.dumps([page.extract_text() for page in pypdf.PdfReader(path).pages]))
        return
    with open(paths[0], "rb") as file:
        records = list(map(json.loads, file))
    with open(paths[1], "wb" if job == "train" else "rb") as file:
        if job == "train":
            pickle.dump(LEARNERS.get(paths[-1], scikit_learn)(records), file)
        else:
            print(*(json.dumps(chosen(scores)) for scores in pickle.load(file)(records)), sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
