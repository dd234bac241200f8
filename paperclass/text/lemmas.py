"""A rule-based lemmatiser for English nouns and verbs.

It sees no context, so a form in -ing or -ed is always taken for a verb: "parsing", "parsed" and
"parses" all become "parse". Saved models hold its output, so a change here calls for retraining.
"""

import re

# Each entry is a lemma and those of its forms that the rules would miss.
_FORMS = """
    alga:algae appendix:appendices automaton:automata axis:axes bacterium:bacteria child:children
    corpus:corpora crisis:crises criterion:criteria diagnosis:diagnoses echo:echoes
    equilibrium:equilibria foot:feet formula:formulae fungus:fungi gas:gases genus:genera
    half:halves index:indices larva:larvae lexicon:lexica locus:loci man:men matrix:matrices
    maximum:maxima metastasis:metastases minimum:minima mitochondrion:mitochondria mouse:mice
    movie:movies nucleus:nuclei optimum:optima phenomenon:phenomena radius:radii schema:schemata
    spectrum:spectra stimulus:stimuli taxon:taxa thesaurus:thesauri tooth:teeth vertex:vertices
    woman:women

    age:aged,aging,ageing agree:agreed arise:arose,arisen become:became begin:began,begun
    break:broke,broken bring:brought build:built buy:bought choose:chose,chosen come:came
    create:created,creating deal:dealt die:died,dying draw:drew,drawn drive:drove,driven
    embed:embed,embedded,embedding fall:fell,fallen feed:fed find:found get:got give:gave,given
    go:goes,going,went,gone grow:grew,grown guarantee:guaranteed hear:heard hide:hidden hold:held
    keep:kept know:knew,known lead:led learn:learnt lie:lying lose:lost make:made mean:meant
    meet:met pay:paid prove:proven rewrite:rewritten run:ran say:said see:saw,seen seek:sought
    send:sent show:shown speak:spoke,spoken spend:spent take:took,taken teach:taught tell:told
    tie:tied,tying underlie:underlies,underlying understand:understood use:used,using
    write:wrote,written
"""
# These only look inflected.
_UNINFLECTED = """
    aids alias anything atlas bayes bias ceiling chaos diabetes during evening everything herpes
    hundred infrared lens morning news nothing offspring pancreas series sibling something sometimes
    species string substring turing
    bioinformatics dynamics economics electronics ethics genetics genomics graphics informatics
    kinetics linguistics mathematics mechanics optics phonetics physics politics pragmatics robotics
    semantics statistics thermodynamics
"""
_IRREGULAR = {word: word for word in _UNINFLECTED.split()} | {
    form: base
    for base, forms in (entry.split(":") for entry in _FORMS.split())
    for form in forms.split(",")
}

_HAS_VOWEL = re.compile("[aeiouy]")
_TAKES_ES = re.compile(r"(?:ss|x|sh|(?<!\bca)(?<!\bni)ch|bias|alias|[^abcefos]us|focus|\bbus)es$")
_DOUBLED = re.compile(r"(?:..([bgmnprt])\1|(?:[aeiou][bcdnv]+e|[mxo]pe|tro|gna|ota)ll)$")
# Stems that lost a silent e to the suffix. C stands for a consonant.
_LOST_AN_E = re.compile(
    r"""
    (?: [cvuz] | (?<!bia)(?<!focu)(?<!s)s | [bcdfgkptz]l | [dlr]g | (?:[hr]a|lle)ng | eg
      | (?<![aeo])at | C(?:[aiu][dgkmr]|in|ut|[io]b|od|ok|ap|ul) | qu(?:ir|ar|ot) | uid | yp
      | (?:sc|st|pl|gn)or | (?:pl|el)et | [nmv]ot(?<!pivot) | (?:\bc|ec|rc)om | (?:\bh|\bc|sc|sl)op
      | (?:\b[cs]|wr|xc|nv|un)it | (?:\b[ft]|mp|of)il | (?:t|pr)un | (?:cl|ph|z)on | scal
      | compet | ced | nven | rven | rfer | dher | cach | Ctr | \b[ptw]ast
    )$
    """.replace("C", "[^aeiou]"),
    re.VERBOSE,
)


def lemma(word: str) -> str:
    """The dictionary form of a word in lower case.

    >>> [lemma(word) for word in ("entities", "named", "corpora", "taggings")]
    ['entity', 'name', 'corpus', 'tag']
    """
    if word in _IRREGULAR or len(word) <= 3:
        return _IRREGULAR.get(word, word)
    word = _singular(word)
    return _IRREGULAR.get(word) or _verb(word)


def _singular(word: str) -> str:
    if not word.endswith("s") or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies") and len(word) > 4:
        return word[:-3] + "y"
    if word.endswith(("yses", "theses")):
        return word[:-2] + "is"
    return word[:-2] if _TAKES_ES.search(word[-10:]) else word[:-1]


def _verb(word: str) -> str:
    """The verb that a form in -ing or -ed comes from; any other word as it is."""
    stem = word[:-3] if word.endswith("ing") else word.removesuffix("ed")
    if stem == word or word.endswith("eed") or len(stem) < 2 or not _HAS_VOWEL.search(stem):
        return word
    if word.endswith("ed"):
        if word.startswith("un") and not word.startswith(("under", "uni")):
            return word  # an adjective, such as "unsupervised"
        if stem.endswith("i"):
            return stem[:-1] + "y"
    if _DOUBLED.search(stem[-10:]):
        return stem[:-1]
    return stem + "e" if _LOST_AN_E.search(stem[-10:]) else stem
