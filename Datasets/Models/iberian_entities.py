"""builtin:entities-es-pt: one tagger for Spanish and Portuguese, in Universal NER's conventions.

Only Portuguese has open text with names marked. A first model learns from that text with its commonest words put
into Spanish, and then says what the proper nouns of the Spanish treebanks are.
"""

import importlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

import entities
import word_classes
import words
from spans import Example
from treebank import Sentence
from word_classes import Evidence
from workshop import Product, Workshop

CREDITS = [
    "Universal NER Portuguese Bosque (Mayhew et al. 2024; Rademaker et al. 2017; CC BY-SA 4.0)",
    "UD Spanish GSD (Universal Dependencies; with McCarthy et al. 2019; CC BY-SA 4.0)",
    "UD Spanish PUD (Universal Dependencies; CC BY-SA 3.0)",
    "Re-DocRED (Yao et al. 2019; Tan et al. 2022; MIT, text CC BY-SA)",
    "CrossNER (Liu et al. 2021; MIT, text CC BY-SA)",
    "WikiGold (Balasuriya et al. 2009; CC BY 4.0)",
    "wordfreq (Speer 2022; CC BY-SA 4.0)",
    word_classes.CREDIT,
    "model-labelled Spanish",
]
# Model-written: Portuguese words that stand in or beside names, each with its Spanish one.
SPANISH_WORDS = """
o:el a:la os:los as:las em:en e:y com:con um:un uma:una não:no é:es foi:fue são:son ao:al do:del ou:o mas:pero
até:hasta sem:sin segundo:según seu:su sua:su seus:sus suas:sus ele:él ela:ella eles:ellos disse:dijo diz:dice
afirmou:afirmó explicou:explicó tem:tiene há:hay também:también já:ya mais:más muito:muy quando:cuando onde:donde
ontem:ayer hoje:hoy ano:año anos:años depois:después senhor:señor senhora:señora cidade:ciudad rua:calle praça:plaza
bairro:barrio região:región província:provincia município:municipio aldeia:pueblo ilha:isla ilhas:islas rio:río
serra:sierra sul:sur leste:este governo:gobierno ministério:ministerio conselho:consejo câmara:cámara
prefeitura:ayuntamiento prefeito:alcalde universidade:universidad faculdade:facultad escola:escuela igreja:iglesia
museu:museo clube:club equipa:equipo time:equipo companhia:compañía sociedade:sociedad união:unión polícia:policía
exército:ejército assembleia:asamblea congresso:congreso comissão:comisión jornal:diario deputado:diputado
secretário:secretario diretor:director treinador:entrenador jogador:jugador ator:actor atriz:actriz cantor:cantante
rei:rey rainha:reina filho:hijo filha:hija pai:padre irmão:hermano mulher:mujer chefe:jefe juiz:juez nova:nueva
novo:nuevo espanha:españa frança:francia alemanha:alemania itália:italia rússia:rusia japão:japón eua:ee.uu.
europeia:europea janeiro:enero fevereiro:febrero março:marzo maio:mayo junho:junio julho:julio setembro:septiembre
outubro:octubre novembro:noviembre dezembro:diciembre filme:película livro:libro nasceu:nació joão:juan paulo:pablo
"""
SPANISH = dict(pair.split(":") for pair in SPANISH_WORDS.split())
SPANISH_ENDINGS = {
    "ções": "ciones",
    "ção": "ción",
    "dade": "dad",
    "ência": "encia",
    "ário": "ario",
    "ou": "ó",
}
# The treebank has "de o" where raw text has "do".
ARTICLES = ("o", "a", "os", "as")
CONTRACTIONS = {
    (word, article): start + article
    for word, start in (("de", "d"), ("em", "n"), ("por", "pel"))
    for article in ARTICLES
}
CONTRACTIONS |= dict(zip((("a", article) for article in ARTICLES), ("ao", "à", "aos", "às")))
CONTRACTIONS_OF_SPANISH = {("de", "el"): "del", ("a", "el"): "al"}


def build(shop: Workshop) -> Product:
    portuguese = entities.read(shop, "tag/uner-pt", "train" if shop.develops else "train dev")
    sentences = words.prepare(shop)[1]
    english = entities.read(shop, "entities/redocred") + entities.read(shop, "entities/wikigold")
    english += entities.read(shop, "entities/crossner", "train dev test")
    english = [entities.reconciled(example, set()) for example in english]
    translated = [contracted(in_spanish(example), CONTRACTIONS_OF_SPANISH) for example in portuguese]
    evidence = [
        Evidence(entities.capitalized_tokens(portuguese + translated + english), weight=2),
        Evidence([(word.form, word.upos) for sentence in sentences for word in sentence.words]),
    ]
    classes = word_classes.gazetteer(shop, "iberian-classes", common_words(), evidence, 96)

    def train(name: str, examples: list[Example], options: str) -> Path:
        data = shop.write_rows(name, (example.row for example in examples))
        return shop.train("tagger", data, f"{options} --gazetteer", classes)

    first = train("iberian-first", translated + english[::2], "--passes 6")
    spanish = [contracted(e, CONTRACTIONS_OF_SPANISH) for e in model_labelled(sentences, shop, first)]
    written = [contracted(example, CONTRACTIONS) for example in portuguese]
    model = train(
        "entities-es-pt",
        portuguese + written + translated[::2] + spanish,
        "--algorithm crf --l1 0.8 --max-size 2.6MB",
    )
    test = entities.read(shop, "tag/uner-pt", "dev" if shop.develops else "test")
    figures = {"uner_pt_span_f1": entities.span_f1(shop, model, test)}
    return Product(
        model, "Names of people, places and organizations in Spanish and Portuguese", CREDITS, figures
    )


def common_words() -> list[str]:
    """Names travel, so English vectors serve for most of the words that matter here."""
    wordfreq = importlib.import_module("wordfreq")
    listed = {word for language in ("es", "pt") for word in wordfreq.top_n_list(language, 100_000)}
    return [word for word in word_classes.common_words() if word in listed]


def in_spanish(example: Example) -> Example:
    def translated(token: str) -> str:
        word = token.lower()
        ending = next((ending for ending in SPANISH_ENDINGS if word.endswith(ending)), "")
        new = SPANISH.get(word, word.removesuffix(ending) + SPANISH_ENDINGS.get(ending, ""))
        return token if new == word else new.capitalize() if token[0].isupper() else new

    return Example(list(map(translated, example.tokens)), example.spans)


def contracted(example: Example, contractions: dict[tuple[str, str], str]) -> Example:
    tokens: list[str] = []
    tags: list[str] = []
    for token, tag in zip(example.tokens, example.row["tags"]):
        joined = contractions.get((tokens[-1].lower(), token)) if tokens and not tag.startswith("B") else None
        if joined:
            tokens[-1] = joined.capitalize() if tokens[-1][0].isupper() else joined
        else:
            tokens.append(token)
            tags.append(tag)
    return Example.of({"tokens": tokens, "tags": tags})


def model_labelled(sentences: list[Sentence], shop: Workshop, model: Path) -> Iterator[Example]:
    """A name gets the label that it gets most often anywhere. A sentence is left out if the model misses a proper
    noun in it, or finds a name with none."""
    answers = shop.predict(model, ({"tokens": sentence.forms} for sentence in sentences))
    found = [Example.answered(sentence.forms, answer) for sentence, answer in zip(sentences, answers)]
    votes: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for example in found:
        for start, end, label in example.spans:
            votes[example.name(start, end)][label] += 1
    for sentence, example in zip(sentences, found):
        proper = {
            index
            for index, word in enumerate(sentence.words)
            if word.upos == "PROPN" and word.form[0].isupper()
        }
        spans = [
            (start, end, votes[example.name(start, end)].most_common(1)[0][0])
            for start, end, _ in example.spans
            if start > 0 or end > 1 or start in proper
        ]
        if proper <= {index for start, end, _ in spans for index in range(start, end)}:
            yield Example(sentence.forms, spans)
