"""Seeded texts that mix plain English with what tokenizers get wrong."""

import random

PLAIN = (
    "my card hasn't arrived and I was charged twice for the transfer . The film is a quiet triumph , "
    "though its second half drags ; what time does flight BA249 leave on Tuesday ? Please cancel it ! "
    "unaffable antidisestablishmentarianism e-mail U.S.A. 3.14 $1,000 50% #tag @name http://a.example/b?c=d"
)
ODD = (
    "café cafe\u0301 naïve İstanbul STRASSE Straße ΟΔΥΣΣΕΥΣ Ångström ﬁne Ｆｕｌｌ don’t “quoted” — … ¿qué? «oui» "
    "Привет мир 東京タワー 我喜欢这部电影。 한국어 مرحبا שלום नमस्ते ภาษาไทย Tiếng Việt 😀 👩‍👩‍👧 🇫🇷 ❤️ x² ½ € ™ "
    "[SEP] [MASK] [cls] a[UNK]b ##ing <b>bold</b> &amp; soft\u00adhyphen zero\u200bwidth \ufffd \x07 \ue000"
)
GAPS = [" "] * 12 + ["", "  ", "\n", "\t", "\r\n", "\u00a0", "\u3000", "\u2028"]


def varied_texts(count: int) -> list[str]:
    """Texts of up to 120 words. Every third is plain English."""
    generator = random.Random(0)
    texts = ["", " ", "a" * 100, "a" * 101]
    while len(texts) < count:
        is_plain = len(texts) % 3 == 0
        words = (PLAIN if is_plain else f"{PLAIN} {ODD}").split(" ")
        chosen = generator.choices(
            words, k=generator.choice([1, 3, 6, 10, 15, 25]) if len(texts) % 50 else 120
        )
        texts.append("".join(word + (" " if is_plain else generator.choice(GAPS)) for word in chosen))
    return texts
