extension SentimentLexicon {
  /// Emoji, and faces made of punctuation, by their valence.
  static let faces: [(valence: Float, list: String)] = [
    (2.8, "😍 🥰 🤩 😻 ❤ ♥ 💕 💖 💗 💓 💞 💘 💙 💚 💛 💜 🧡 🤍 🥳 🎉 😁 😄 😃 <3 :D :-D =D"),
    (2, "😀 😊 ☺ 😂 🤣 😆 😘 😚 😇 🤗 😎 😋 😸 😺 😹 👍 👏 🙌 👌 💯 🎊 🏆 🌟 💪 :) :-) =) (: :] ^^ ^_^ xD XD :')"),
    (1.2, "🙂 😉 😌 😛 😜 😝 😅 🙏 ✨ ⭐ 🔥 ✅ 🌹 🌈 🎁 🚀 ✌ ;) ;-) ;D :P :p :-P ;P :*"),
    (-1.2, "😕 😐 😑 🙄 😬 😒 😓 😪 🥱 😳 🤦 🤒 🤕 ❌ :/ :-/ =/ :\\ :| :S -_- >_<"),
    (-2.1, "🙁 ☹ 😞 😔 😟 😢 😭 😥 😣 😖 😩 😫 😨 😰 😱 😤 😿 👎 💩 🤢 :( :-( =( :[ :'( ;( D: T_T"),
    (-2.8, "😠 😡 🤬 👿 🤮 💔 🖕 </3 >:("),
  ]
}
