"""Model-written lists of Spanish verbs, and the rules that conjugate them, without "vosotros"."""

from collections.abc import Iterator
from functools import cache

REGULAR = """
acabar aceptar amar ayudar bajar buscar cambiar cantar cenar cobrar comprar contestar dejar descargar disfrutar
durar encantar entrar esperar explicar faltar funcionar gastar gustar hablar instalar intentar llamar llegar llevar
llorar mirar necesitar odiar olvidar pagar pasar preguntar quedar reservar tardar terminar tocar tomar trabajar usar
utilizar viajar visitar aconsejar alquilar arreglar bailar caminar cancelar cocinar decepcionar desear emocionar
escuchar estudiar ganar imaginar lavar limpiar mandar mejorar molestar opinar preparar robar tratar aprender beber
comer correr deber responder romper sorprender vender meter cometer someter esconder recorrer temer prometer depender
aburrir decidir recibir subir vivir abrir cubrir descubrir escribir compartir cumplir permitir sufrir asistir insistir
"""
# The last vowel of the stem changes under stress: "pensar" gives "pienso", and "pedir" "pido".
STEM_CHANGES = {
    ("e", "ie"): """
        acertar acrecentar alentar apacentar apretar arrendar asentar atravesar aventar calentar cegar cerrar comenzar
        concertar confesar denegar desalentar desconcertar desenterrar despertar desplegar desterrar
        empezar encerrar encomendar enmendar enterrar escarmentar fregar gobernar helar invernar manifestar merendar
        negar nevar pensar plegar quebrar recalentar recomendar regar remendar renegar replegar reventar segar sembrar
        sentar serrar sosegar temblar tentar tropezar ascender atender contender defender desatender descender
        encender entender extender perder sobreentender tender trascender verter adherir advertir arrepentir asentir
        conferir consentir controvertir convertir desmentir diferir digerir disentir divertir herir hervir inferir
        ingerir interferir invertir mentir pervertir preferir presentir proferir referir requerir resentir revertir
        sentir subvertir sugerir transferir
        """,
    ("o", "ue"): """
        acordar acostar almorzar apostar aprobar colar colgar comprobar concordar consolar contar costar demostrar
        desaprobar descolgar descontar despoblar encontrar esforzar forzar mostrar poblar probar recordar recostar
        reencontrar reforzar renovar reprobar resonar rodar rogar soldar soltar sonar soñar sobrevolar tostar tronar
        volar volcar absolver conmover demoler desenvolver devolver disolver doler envolver llover moler morder mover
        promover remover resolver revolver soler volver cocer retorcer torcer dormir morir
        """,
    ("e", "i"): """
        competir concebir conseguir corregir derretir despedir desvestir elegir embestir expedir gemir impedir
        investir medir pedir perseguir proseguir reelegir regir rendir repetir revestir seguir servir vestir
        """,
    ("u", "ue"): "jugar",
    ("i", "ie"): "adquirir inquirir",
}
# The present, the subjunctive, and the rest.
ENDINGS = {
    "ar": ("o as a amos an", "e es emos en", "é aste ó aron aba abas ábamos aban ando ara"),
    "er": ("o es e emos en", "a as amos an", "í iste imos ió ieron ía ías íamos ían iendo iera"),
    "ir": ("o es e imos en", "a as amos an", "í iste ió ieron ía ías íamos ían iendo iera"),
}
# lemma:stem of the preterite:stem of the subjunctive, and forms that no rule here makes. Prefixes make more verbs.
STRONG = {
    "andar:anduv:and": "",
    "decir:dij:dig:digo:dices:dice:dicen:decimos:diciendo:diré": "contra pre",
    "estar:estuv:est:estoy:estás": "",
    "hacer:hic:hag:hago:haces:hace:hacen:haré:hará": "des re",
    "poder:pud:pued:puedo:puedes:puede:pueden:pudiendo:podré": "",
    "poner:pus:pong:pongo:pones:pone:ponen:ponemos:pondré": "com dis ex im o pro su",
    "querer:quis:quier:quiero:quieres:quiere:quieren:querré": "",
    "saber:sup:sep:sabes:sabré": "",
    "tener:tuv:teng:tengo:tienes:tiene:tienen:tenemos:teníamos:tendré": "con de entre man ob re sos",
    "traer:traj:traig:traigo": "a dis ex",
    "venir:vin:veng:vengo:vienes:viene:vienen:viniendo:vendré": "con inter pre pro",
}
OTHER_FORMS = """
ir:voy:vas:vamos:fui:fuimos:íbamos:iré ver:veo:ves:vi:vimos dar:doy:das:di:dimos salir:salgo:salí
oler:huelo:hueles:huele:huelen:huela reír:río:ríes:ríe:ríen:reí:rió:rieron:riendo freír:fríes:fríe:fríen:friendo
sonreír:sonrío:sonríes:sonríe:sonríen:sonrió:sonriendo avergonzar:avergüenzo:avergüenzas:avergüenza:avergüenzan
"""
CHANGES = {lemma: change for change, verbs in STEM_CHANGES.items() for lemma in verbs.split()}


def changes_stem(lemma: str) -> bool:
    return lemma in CHANGES


@cache
def lemmas() -> dict[str, str]:
    """Each form's lemma. A form of two verbs, as "siento" is, goes to the one that is listed later."""
    found = {form: lemma for lemma in [*REGULAR.split(), *CHANGES] for form in conjugated(lemma)}
    for entry, prefixes in STRONG.items():
        lemma, past, subjunctive, *forms = entry.split(":")
        forms += (past + e for e in ("e", "iste", "o", "imos", "eron" if past.endswith("j") else "ieron"))
        if not lemma.endswith("ar"):
            forms += (subjunctive + ending for ending in ("a", "as", "an"))
        for prefix in ["", *prefixes.split()]:
            found |= {prefix + form.replace("hico", "hizo"): prefix + lemma for form in forms}
    for entry in OTHER_FORMS.split():
        lemma, *forms = entry.split(":")
        found |= dict.fromkeys(forms, lemma)
    return found


def conjugated(lemma: str) -> Iterator[str]:
    stem, kind = lemma[:-2], lemma[-2:]
    stressed = raised = stem
    if lemma in CHANGES:
        vowel, changed = CHANGES[lemma]
        before, _, after = stem.rpartition(vowel)
        stressed = before + changed + after
        if kind == "ir":
            raised = before + {"e": "i", "o": "u"}.get(vowel, vowel) + after
    present, subjunctive, rest = (endings.split() for endings in ENDINGS[kind])
    yield lemma
    yield from (joined(stem if ending.endswith("mos") else stressed, ending, kind) for ending in present)
    yield from (
        joined(raised if ending.endswith("mos") else stressed, ending, kind) for ending in subjunctive
    )
    yield from (joined(raised if ending[:2] in ("ió", "ie") else stem, ending, kind) for ending in rest)
    yield from (lemma + ending for ending in ("é", "emos", "ía"))


def joined(stem: str, ending: str, kind: str) -> str:
    """A stem's last sound stays the same, so its spelling may not: "empiezo" and "empiece", "sigue" and "sigo"."""
    if kind == "ar":
        spellings = {"c": "qu", "g": "gu", "z": "c"} if ending[0] in "eé" else {}
    else:
        spellings = {"gu": "g", "g": "j", "c": "z"} if ending[0] in "ao" else {}
    last = next((letters for letters in spellings if stem.endswith(letters)), "")
    return stem.removesuffix(last) + spellings.get(last, "") + ending
