import json

from tests.writers.samples import ANALYZED, CLASSIFIED, FAILED, saying, written

TOPICS = {
    "id": "p1",
    "source": "papers/p1.pdf",
    "title": "Lattices for Recipe Parsing",
    "topics": [
        {"label": "Parsing", "probability": 0.93},
        {"label": "Tagging, Chunking", "probability": 0.61},
    ],
    "topic_status": "confident",
}


def test_a_classified_record_stops_at_the_status():
    assert list(json.loads(written("jsonl", CLASSIFIED)).items()) == list(TOPICS.items())


def test_an_analyzed_record_adds_phrases_sections_and_key_sentences():
    record = json.loads(written("jsonl", ANALYZED))
    assert list(record) == [*TOPICS, "title_phrases", "sections", "key_sentences"]
    assert record["title_phrases"][1] == {"text": "Recipe Parsing", "role": "problem"}
    sentence = {"text": "Recipes lack structure.", "probability": 0.71, "page": 1}
    assert record["sections"][0] == {
        "heading": "1 Introduction",
        "level": 1,
        "class": "introduction",
        "sentences": [sentence | {"role": "problem"}],
    }
    assert record["key_sentences"]["problem"] == [sentence]
    assert record["key_sentences"]["data"] == []
    assert [s["probability"] for s in record["key_sentences"]["method"]] == [0.9, 0.6]


def test_a_failure_gives_only_its_cause():
    assert json.loads(written("jsonl", FAILED)) == {
        "id": "scan",
        "source": "papers/scan.pdf",
        "error": "it has no text: run OCR first",
    }


def test_any_text_stays_on_one_line_and_comes_back_whole():
    text = 'a\n\r\x85\u2028\u2029\x9b"\\\udce9語😀'
    (line,) = written("jsonl", saying(text)).splitlines()
    assert json.loads(line)["source"] == text
