"""Model-written inflections of common words, for forms that treebanks of this size seldom have.

English lacks many irregular forms, such as "swam". The Spanish treebanks are news and Wikipedia, so they lack the
first and second persons, in which reviews are written.
"""

from collections.abc import Iterator
from itertools import cycle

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

# lemma, or lemma:stem where the stem changes under stress, as "pensar" gives "pienso".
SPANISH_VERBS = """
acabar aceptar amar ayudar bajar buscar cambiar cantar cenar cobrar comprar contestar dejar descargar disfrutar
durar empezar:empiez encantar encontrar:encuentr entrar esperar explicar faltar funcionar gastar gustar hablar
instalar intentar jugar:jueg llamar llegar llevar llorar mirar necesitar odiar olvidar pagar pasar pensar:piens
preguntar probar:prueb quedar recomendar:recomiend recordar:recuerd reservar tardar terminar tocar tomar trabajar usar
utilizar viajar visitar contar:cuent costar:cuest cerrar:cierr aprender beber comer correr deber devolver:devuelv
entender:entiend perder:pierd responder romper sorprender vender volver:vuelv aburrir decidir recibir subir
vivir dormir:duerm pedir:pid preferir:prefier repetir:repit sentir:sient servir:sirv divertir:diviert
"""
SPANISH_ENDINGS = {
    "ar": ("o as a amos an", "é aste ó aron aba abas ábamos aban"),
    "er": ("o es e emos en", "í iste imos ió ieron ía ías íamos ían"),
    "ir": ("o es e imos en", "í iste ió ieron ía ías íamos ían"),
}
# lemma:stem of the preterite, and any forms that no rule here makes.
SPANISH_STRONG_VERBS = """
andar:anduv decir:dij:digo:dices:diré estar:estuv:estoy:estás hacer:hic:hago:haces:haré poder:pud:puedo:puedes:podré
poner:pus:pongo:pones querer:quis:quiero:quieres saber:sup:sabes:sabré tener:tuv:tengo:tienes:tendré traer:traj:traigo
venir:vin:vengo:vienes:vendré
"""
SPANISH_FORMS = (
    "ir:voy:vas:vamos:fui:fuimos:íbamos:iré ver:veo:ves:vi:vimos dar:doy:das:di:dimos salir:salgo:salí"
)

# Each word is form/lemma/part of speech, and * stands for the inflected one.
FRAMES = {
    "past": ["She/she/PRON * ././PUNCT", "they/they/PRON * it/it/PRON", "*"],
    "participle": ["It/it/PRON was/be/AUX * ././PUNCT", "we/we/PRON have/have/AUX *", "*"],
    "plural": ["The/the/DET * are/be/AUX here/here/ADV ././PUNCT", "two/two/NUM *", "*"],
    "spanish": [
        *("* mucho/mucho/ADV ././PUNCT", "No/no/ADV * nada/nada/PRON ././PUNCT", "y/y/CCONJ * bien/bien/ADV"),
        *("que/que/SCONJ * el/el/DET día/día/NOUN", "Ayer/ayer/ADV * en/en/ADP casa/casa/NOUN", "*"),
        "* la/el/DET comida/comida/NOUN ././PUNCT",
    ],
}


def sentences(beside: list[Sentence]) -> list[Sentence]:
    """Short sentences with each form, but for forms that the treebanks have with another lemma."""
    lemmas: dict[str, set[str]] = {}
    for sentence in beside:
        for word in sentence.words:
            lemmas.setdefault(word.form.lower(), set()).add(word.lemma.lower())
    frames = {kind: cycle(patterns) for kind, patterns in FRAMES.items()}
    return [
        framed(Word(form, lemma, "NOUN" if kind == "plural" else "VERB"), next(frames[kind]))
        for kind, lemma, form in (*english(), *(("spanish", *pair) for pair in spanish()))
        if lemmas.get(form, set()) <= {lemma, form} and not (kind == "spanish" and form in lemmas)
        for _ in range(2 if kind == "spanish" else 3)
    ]


def framed(word: Word, frame: str) -> Sentence:
    form = word.form.capitalize() if frame.startswith("* ") else word.form
    parts = (part.split("/") for part in frame.replace("*", f"{form}/{word.lemma}/{word.upos}").split())
    return Sentence([Word(part[0], part[1], part[2]) for part in parts])


def english() -> Iterator[tuple[str, str, str]]:
    for lemma, *forms in entries(ENGLISH_VERBS):
        yield from (("past", lemma, forms[0]), ("participle", lemma, forms[-1]))
    yield from (("plural", lemma, form) for lemma, form in entries(ENGLISH_NOUNS))


def spanish() -> Iterator[tuple[str, str]]:
    for lemma, *changed in entries(SPANISH_VERBS):
        yield from ((lemma, form) for form in conjugated(lemma, *changed))
    for lemma, stem, *forms in entries(SPANISH_STRONG_VERBS):
        endings = ["e", "iste", "o", "imos", "eron" if stem.endswith("j") else "ieron"]
        yield from ((lemma, form.replace("hico", "hizo")) for form in forms + [stem + e for e in endings])
    yield from ((lemma, form) for lemma, *forms in entries(SPANISH_FORMS) for form in forms)


def conjugated(lemma: str, stressed: str | None = None) -> Iterator[str]:
    """The present, preterite, imperfect, future and conditional, without "vosotros"."""
    stem, conjugation = lemma[:-2], lemma[-2:]
    present, past = (endings.split() for endings in SPANISH_ENDINGS[conjugation])
    yield from ((stem if ending.endswith("mos") else stressed or stem) + ending for ending in present)
    for ending in past:
        if ending == "é":
            yield stem[:-1] + {"c": "qu", "g": "gu", "z": "c"}.get(stem[-1], stem[-1]) + ending
        elif stressed and conjugation == "ir" and ending in ("ió", "ieron"):
            last = max(stem.rfind("e"), stem.rfind("o"))
            yield stem[:last] + {"e": "i", "o": "u"}[stem[last]] + stem[last + 1 :] + ending
        else:
            yield stem + ending
    yield from (lemma + ending for ending in ("é", "emos", "ía"))


def entries(table: str) -> list[list[str]]:
    return [entry.split(":") for entry in table.split()]
