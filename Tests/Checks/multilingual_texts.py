"""Seeded texts in four languages and in emoji, mixed with what tokenizers get wrong. The words are model-written."""

import random

from varied_texts import GAPS, ODD, PLAIN

WORDS = {
    "English": f"{PLAIN} I'm they're we've you'll he'd It'S 'tis rock'n'roll 2024-01-31 1234567 !!! ...",
    "German": "Die Straßenbahn fährt über die Brücke , aber müssen wir wirklich früh aufstehen ? Größe Äpfel Öl "
    "Donaudampfschifffahrtsgesellschaft „schön“ gibt's 19,99 € z.B. Frühstück nicht sehr gut ẞ u\u0308ber",
    "Spanish": "¿ Dónde está mi pedido ? ¡ Qué película tan aburrida ! El niño comió piña mañana , pingüino "
    "1.º 2.ª «gracias» Sr. Muñoz añoranza todavía n\u0303 murciélago jajaja EE.UU. corazón",
    "Chinese": "这家 酒店 的 服务 非常 好 ， 但是 房间 太小 了 。 我们 明天 去 北京 ！ 價格 還 可以 （ 第１名 ） "
    "《红楼梦》 、 ： ２０２４年 iPhone 𠀀 龘 ㈱ ㍿ ｶﾞ ①",
    "emoji": "😀 😂 🥲 🫠 ❤️ ❤ 👍🏽 👩‍👩‍👧 🏳️‍🌈 🇩🇪 🇪🇸 1️⃣ #️⃣ ™️ ©️ ‼️ ㊗️ 🧑🏿‍💻 :) ¯\\_(ツ)_/¯ lol <3 🎉🎉🎉",
}
SPECIAL = "<s> </s> <mask> <unk> ＜s＞ ▁ ▁▁x \x00 \x85 \x1f \ufeff \u200d \u0301 ᵢ\u0306 \u0600a"


def multilingual_texts(language: str, count: int) -> list[str]:
    """Texts of up to 30 words. Every second has only the language's own, parted as it parts them."""
    generator = random.Random(language)
    own = WORDS[language].split(" ")
    odd = f"{ODD} {SPECIAL}".split(" ")
    texts = ["", " ", "  a  ", "a" * 1000]
    while len(texts) < count:
        is_plain = len(texts) % 2 == 0
        words = generator.choices(own if is_plain else own * 2 + odd, k=generator.choice([1, 3, 6, 12, 30]))
        gaps = [""] if language == "Chinese" else [" "]
        texts.append("".join(word + generator.choice(gaps if is_plain else GAPS) for word in words))
    return texts
