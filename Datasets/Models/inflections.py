"""Model-written inflections of common words, for forms that treebanks of this size seldom have.

English lacks many irregular forms, such as "swam". The Spanish treebanks are news and Wikipedia, so they lack the
first and second persons, in which reviews are written, and many forms of everyday adjectives.
"""

from collections.abc import Iterator
from itertools import cycle

import conjugation
from treebank import Sentence, Word

# lemma:past:participle, or lemma:past where the two are the same.
ENGLISH_VERBS = """
arise:arose:arisen awake:awoke:awoken bear:bore:borne beat:beat:beaten begin:began:begun bend:bent
bind:bound bite:bit:bitten bleed:bled blow:blew:blown break:broke:broken breed:bred burn:burnt catch:caught
choose:chose:chosen cling:clung creep:crept deal:dealt dig:dug draw:drew:drawn dream:dreamt drink:drank:drunk
drive:drove:driven dwell:dwelt eat:ate:eaten fall:fell:fallen feed:fed fight:fought flee:fled fling:flung
fly:flew:flown forbid:forbade:forbidden foresee:foresaw:foreseen forget:forgot:forgotten forgive:forgave:forgiven
forsake:forsook:forsaken freeze:froze:frozen grow:grew:grown hang:hung hide:hid:hidden kneel:knelt leap:leapt
learn:learnt lend:lent light:lit mislead:misled mistake:mistook:mistaken misunderstand:misunderstood
outdo:outdid:outdone outgrow:outgrew:outgrown overcome:overcame:overcome overdo:overdid:overdone overhear:overheard
overpay:overpaid oversee:oversaw:overseen overtake:overtook:overtaken overthrow:overthrew:overthrown
rebuild:rebuilt redo:redid:redone remake:remade repay:repaid retell:retold rewrite:rewrote:rewritten ride:rode:ridden
ring:rang:rung rise:rose:risen seek:sought sew:sewed:sewn shake:shook:shaken shine:shone shoot:shot
shrink:shrank:shrunk sing:sang:sung sink:sank:sunk slay:slew:slain sleep:slept slide:slid sling:slung smell:smelt
sneak:snuck sow:sowed:sown speed:sped spell:spelt spill:spilt spin:spun spit:spat spoil:spoilt spring:sprang:sprung
steal:stole:stolen stick:stuck sting:stung stink:stank:stunk stride:strode strike:struck strive:strove:striven
swear:swore:sworn sweep:swept swell:swelled:swollen swim:swam:swum swing:swung teach:taught tear:tore:torn
throw:threw:thrown tread:trod:trodden undergo:underwent:undergone undertake:undertook:undertaken undo:undid:undone
uphold:upheld wake:woke:woken wear:wore:worn weave:wove:woven weep:wept withdraw:withdrew:withdrawn
withhold:withheld withstand:withstood wring:wrung
"""
ENGLISH_NOUNS = """
analysis:analyses appendix:appendices cactus:cacti calf:calves crisis:crises criterion:criteria dwarf:dwarves
diagnosis:diagnoses echo:echoes elf:elves foot:feet fungus:fungi goose:geese half:halves hero:heroes hoof:hooves
hypothesis:hypotheses index:indices knife:knives loaf:loaves louse:lice matrix:matrices mouse:mice nucleus:nuclei ox:oxen
phenomenon:phenomena potato:potatoes quiz:quizzes scarf:scarves shelf:shelves stimulus:stimuli thesis:theses
thief:thieves tomato:tomatoes tooth:teeth vertex:vertices wife:wives wolf:wolves zombie:zombies cookie:cookies
"""

# Names that are common words too. At the start of a sentence, only what follows tells which one is meant.
ENGLISH_NAMES = """
Adobe Amazon Apple Bell Bill Blackberry Bob Brown Caterpillar Chase Cook Dawn Delta Ford Fox Frank Grace Grant Heather
Hunter Jack Jaguar Lily Mark Mason Oracle Orange Penny Puma Robin Rose Ruby Shell Smith Sprint Subway Target Visa Will
"""
VERBS_OF_NAMES = "build buy design like love make need offer open own plan sell ship want"
ENGLISH_NOUN_PAIRS = (
    "Apple:pie Apple:juice Blackberry:jam Orange:juice Rose:petal Subway:fare Visa:fee Brown:rice"
)
SPANISH_ADJECTIVES = """
aburrido alto amargo ancho antiguo bajo barato bello blanco bonito bueno cansado caro claro cómodo completo corto
delicioso divertido duro entretenido estupendo extraño falso famoso feo flojo fresco frío gracioso hermoso justo largo
lento ligero limpio lindo lleno loco malo maravilloso moderno negro nuevo oscuro pequeño perfecto pesado precioso
profundo rápido raro rico rojo ruidoso sabroso seco seguro sencillo serio sucio tonto tranquilo vacío viejo
"""

# Each word is form/lemma, with or without /part of speech, and * stands for the inflected one.
FRAMES = {
    "past": ["She/she/PRON * ././PUNCT", "they/they/PRON * it/it/PRON", "*"],
    "participle": ["It/it/PRON was/be/AUX * ././PUNCT", "we/we/PRON have/have/AUX *", "*"],
    "plural": ["The/the/DET * are/be/AUX here/here/ADV ././PUNCT", "two/two/NUM *", "*"],
    "adjective": [
        "son/ser *",
        "muy/mucho * ././PUNCT",
        "fue/ser * y/y",
        "eran/ser * ././PUNCT",
        "tan/tanto *",
    ],
    "spanish": [
        *("* mucho/mucho/ADV ././PUNCT", "No/no/ADV * nada/nada/PRON ././PUNCT", "y/y/CCONJ * bien/bien/ADV"),
        *("que/que/SCONJ * el/el/DET día/día/NOUN", "Ayer/ayer/ADV * en/en/ADP casa/casa/NOUN", "*"),
        "* la/el/DET comida/comida/NOUN ././PUNCT",
        *("La/él/PRON * ././PUNCT", "te/tú/PRON lo/él/PRON *", "me/yo/PRON * que/que/SCONJ"),
    ],
    "spanish verb": [
        "No/no/ADV * nada/nada/PRON ././PUNCT",
        "te/tú/PRON lo/él/PRON *",
        "me/yo/PRON * bien/bien/ADV",
    ],
}


def english_sentences(beside: list[Sentence]) -> list[Sentence]:
    """Short sentences with each form, but for forms that the treebanks have with another lemma."""
    lemmas = lemmas_by_form(beside)
    frames = {kind: cycle(patterns) for kind, patterns in FRAMES.items()}
    objects = cycle(("cars/car", "shares/share ././PUNCT", "books/book", "it/it ././PUNCT", "music/music"))
    names = [
        framed(Word(name, name, "PROPN"), f"* {verb}s/{verb} {next(objects)}")
        for name in ENGLISH_NAMES.split()
        for verb in VERBS_OF_NAMES.split()
    ]
    compounds = [
        framed(Word(first, first.lower(), "NOUN"), frame.replace("+", f"{second}/{second}"))
        for first, second in entries(ENGLISH_NOUN_PAIRS)
        for frame in ("* + is/be here/here", "* + ././PUNCT")
    ]
    return (
        names
        + compounds
        + [
            framed(Word(form, lemma, "NOUN" if kind == "plural" else "VERB"), next(frames[kind]))
            for kind, lemma, form in english()
            if lemmas.get(form, set()) <= {lemma, form}
            for _ in range(3)
        ]
    )


def spanish_sentences(beside: list[Sentence]) -> list[Sentence]:
    """A short sentence with each form that the treebanks lack. One that they have as a noun, as they may have
    "cuento", gets frames in which it can only be a verb."""
    lemmas = lemmas_by_form(beside)
    frames = cycle(FRAMES["spanish"])
    adjectives = cycle(FRAMES["adjective"])
    sentences = [
        framed(Word(lemma[:-1] + ending, lemma, "ADJ"), next(adjectives))
        for lemma in SPANISH_ADJECTIVES.split()
        for ending in ("a", "os", "as") * 2
    ]
    for form, lemma in conjugation.lemmas().items():
        word = Word(form, lemma, "VERB")
        if form not in lemmas:
            sentences.append(framed(word, next(frames)))
        elif (
            lemma not in lemmas[form] and conjugation.changes_stem(lemma) and not form.startswith(lemma[:-2])
        ):
            sentences += (framed(word, frame) for frame in FRAMES["spanish verb"])
    return sentences


def lemmas_by_form(sentences: list[Sentence]) -> dict[str, set[str]]:
    lemmas: dict[str, set[str]] = {}
    for sentence in sentences:
        for word in sentence.words:
            lemmas.setdefault(word.form.lower(), set()).add(word.lemma.lower())
    return lemmas


def framed(word: Word, frame: str) -> Sentence:
    form = word.form.capitalize() if frame.startswith("* ") else word.form
    parts = (part.split("/") for part in frame.replace("*", f"{form}/{word.lemma}/{word.upos}").split())
    return Sentence([Word(part[0], part[1], "".join(part[2:]) or "X") for part in parts])


def english() -> Iterator[tuple[str, str, str]]:
    for lemma, *forms in entries(ENGLISH_VERBS):
        yield from (("past", lemma, forms[0]), ("participle", lemma, forms[-1]))
    yield from (("plural", lemma, form) for lemma, form in entries(ENGLISH_NOUNS))


def entries(table: str) -> list[list[str]]:
    return [entry.split(":") for entry in table.split()]
