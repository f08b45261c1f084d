// The lists are model-written. "love~" stands for love, loves, loved and loving; "admir*" for every word that
// starts so; "can't_wait" for two words in a row. A word in full overrules a pattern.
extension SentimentLexicon {
  /// Words by their valence, from -3 to 3.
  static let words: [(valence: Float, list: String)] = [
    (
      3,
      """
      ador* amazing* awesome* best blessed bliss* breathtaking brilliant* delight* ecsta* elated excellen* \
      exceptional* exhilarat* exquisite* fabulous* fantastic* flawless* glorious* gorgeous* great greatest \
      happiest heavenly joyful* joyous love~ lovin luv magnificent* marvellous* marvelous* masterful* \
      masterpiece* outstanding* overjoyed paradise perfect perfection perfectly phenomenal* sensational \
      spectacular* splendid* stellar stunning* sublime superb* terrific thrilled triumph* wonderful* woohoo \
      hooray hurray ily five_stars 5_stars highly_recommend highly_recommended top_notch blown_away
      """
    ),
    (
      2,
      """
      accomplished admir* affection* amaze amazed amazes appreciat* attractive award~ beautiful* beauty beloved \
      bless blessing* bravo celebrat* charm~ cheer~ cheerful* cherish* classy compassion* compliment~ congrat* \
      courage* courteous cute cutest cutie darling dazzl* delicious* delish dope eager* elegan* enchant* encourag* \
      enjoy* entertaining enthusias* epic excite* exciting fab fascinat* fav fave favorite* favourite* fortunate* \
      freedom friendl* friendship* fun funniest funny gem generos* generous* genius gifted glad* glory good \
      goodness graceful* gracious* grateful* gratitude haha* handsome happier happily happiness happy \
      heartwarming helpful hero heroes heroic hilarious* honor~ honour~ hug hugs hugged ideal impeccabl* impress~ \
      impressive* incredible inspir* intelligent joy joys kindest kindness kiss~ kudos laugh~ laughter legendary \
      lifesaver lmao lmfao lovable lovelies loveliest lovely lover* lovingly luckily lucky magical merry \
      miracle* nice nicely nicer nicest optimis* passion* peace peaceful* pleasant* pleased pleasing pleasur* \
      praise~ precious prosper* proud* recommend~ refreshing rejoic* remarkabl* reward~ rocked rocks rofl romantic \
      satisfi* satisfying satisfaction scrumptious sexy smile~ succeed~ success* superior sweet sweetest \
      sweetheart sweetie talented tasty thank thankful* thanks thankyou thanx thx thrilling thriv* treasure~ \
      trustworthy victory victories victorious win winner* winning wins won wow xoxo yay yey yum yummy can't_wait cant_wait \
      cannot_wait look_forward looking_forward well_done thumbs_up well_worth must_see a_blast kick_ass
      """
    ),
    (
      1.2,
      """
      accept~ accurate achiev* advantage* affordable agree~ alive alright amus* appeal appealing approv* attentive \
      bargain beneficial benefit~ better bonus* brave* bright brighter calm* capable care cared cares caring \
      champion* clean cleaner clever* comfort* comfy competent confiden* convenien* cool cooler coolest cosy cozy \
      creative crisp cure~ dear decent dedicated dependable devoted dream dreams durable easier easiest easily \
      easy effective* efficien* effortless* energetic engaging fair faith* fan fancy favor favour fine finest fond* \
      forgiv* free fresh friend friends gain~ gentle gift gifts giggl* glee* grace grin~ handy harmon* heal~ healthy \
      heaven hehe* help helped helping helps honest honesty hope hoped hopeful hopes hoping humor* humour* \
      improv* innovat* insightful interested interesting intrigu* intuitive kindly liked likable likeable lively \
      lol lolz loyal* luck luxur* memorable motivat* neat* opportunit* parties party playful polished polite* popular \
      positive* powerful pride productive professional promising protect~ recover~ relax* reliab* relief relieve* \
      rescue~ respect~ respectful responsive robust safe safely safety save~ seamless* secure shine~ sincere* \
      skilled skillful sleek smart* smooth* solid solve~ sparkl* special speedy strength* strong stronger \
      strongest sturdy stylish sunshine support~ supportive talent talents thoughtful treat treats trust~ \
      useful valuable vibrant warm warmth wealth* welcom* wisdom wise witty woo worth worthwhile worthy \
      i_like we_like really_like works_well
      """
    ),
    (
      0.5,
      "adequate ok okay please pretty ready reasonabl* share~ sure wish wishes wishing works yeah yep yes"
    ),
    (
      0,
      """
      pretty_much as_well good_deal no_matter no_doubt no_wonder not_only nothing_but can't_help \
      oh_well feel_free
      """
    ),
    (
      -0.6,
      """
      alone cancel~ cancelled cheap cut cuts delay~ doubt~ empty forgot* hard late limited meh miss~ odd oops \
      pricey risk~ sigh* sorry strange tough unclear unsure weird*
      """
    ),
    (
      -1.3,
      """
      absurd* accident accidents accus* ache~ afraid alarming anxi* argue~ argument* arrogan* avoid~ awkward* \
      ban banned bitter* blah blame~ bland* bore bored boredom boring bother~ broke bug buggy bugs bummed bummer \
      burden* careless* chao* cheesy clich* clueless clumsy clunky complain* complicated conflict* confus* \
      crash~ crazy critici* cumbersome damage~ damn damned danger* darn debt* defeat~ denied deny difficult* \
      dirty disagree* dislik* dread~ dull embarrass* error* exhausted exhausting expensive fake* fault* fear~ \
      fight~ flaw flawed flaws flimsy fool~ foolish forgettable freez* frown~ froze glitch* gloom* greasy greed* \
      grump* guilt* harm~ harmful harsh* hassle* headache* ignor* ill illegal* illness* impossible inaccura* \
      inadequate inconsisten* inconvenien* incorrect* ineffective inferior insane insecur* jealous* junk lack~ \
      lackluster lag laggy lame lazy leak~ liar* lie lied lies lose loser* loses losing loss losses lost lying \
      mediocr* mess messed messy mislead* mistak* moron* negative* nervous* noisy nonsense overcooked \
      overpriced overrated pointless poor poorer poorly predictable pretentious problem* protest~ punish* \
      refund* refus* regret* reject* rough sadly scare~ scary selfish* shock~ sick sloppy slow slower sluggish \
      smelly smh soggy sore stale steal* stole* stress~ stressful struggl* stuck suspicious tasteless tedious \
      tired tiresome trouble* ugh* unable uncomfortabl* underwhelm* unfair* unfortunate* unfriendly unhelpful \
      unimpress* uninspir* uninterest* unlucky unpleasant* unprofessional unreliab* unresponsive unsafe \
      unstable weak* whine~ worried worries worry* wrong* yawn~ don't_like dont_like didn't_like \
      doesn't_work didn't_work not_work not_working \
      stopped_working let_down fed_up too_bad never_again money_back fell_apart falls_apart
      """
    ),
    (
      -2.1,
      """
      abandon* abus* aggravat* agon* anger* angr* annoy* ashamed assault* asshole* attack~ bad badly bastard* \
      betray* bitch* broken bullied bullshit bully* cancer cheat~ corrupt* crap crappy creep* cried cries crime* \
      criminal* crisis cruel* cry crying dammit dead deadly death* deceiv* defective depress* despair* destroy* \
      destruct* die died dies disappoint* disease* dishonest* dismal disrespect* distress* disturbing doom* dumb* \
      dying enemies enemy fail~ failure* filth* fml fraud* frighten* frustrat* fuck fucked garbage gross grief \
      griev* harass* hell helpless* hopeless* hostil* humiliat* hurt* hypocri* idiot* incompeten* infuriat* injur* \
      insult* irritat* jerk jerks kill~ killer* lonel* lousy mad mourn* nasty obnoxious offend* offensive outrag* \
      pain painful* pains panic* piss~ poison* poverty rage raging ridiculous* ripoff rotten rubbish rude* ruin~ \
      sad sadden* sadder saddest sadness scam scams scammed screwed shame* shit shits shitty shoddy sorrow* stink* \
      stupid* suck~ sux suffer* tears threat* toxic trash ugliest ugly unacceptabl* unhapp* unusable upset* \
      useless victim* violen* war wars waste~ worse wreck~ wtf yuck* rip_off ripped_off thumbs_down one_star \
      1_star can't_stand cant_stand stay_away
      """
    ),
    (
      -3,
      """
      abominabl* abysmal* appall* atroci* awful catastroph* deplorabl* despicabl* despis* detest* devastat* \
      disast* disgrac* disgust* dreadful* evil furious* hate~ hateful hater* hatred heartbr* hideous* horrend* \
      horribl* horrid horrif* inedible loath* miser* murder* nightmar* pathetic* racis* rape~ rapist* repuls* \
      revolting sickening slaughter* suicid* terribl* terrified terrifying terror* tortur* traged* tragic* \
      unbearabl* unwatchable vile worst worthless
      """
    ),
  ]

  /// Emoji, and faces made of punctuation, by their valence.
  static let faces: [(valence: Float, list: String)] = [
    (2.8, "😍 🥰 🤩 😻 ❤ ♥ 💕 💖 💗 💓 💞 💘 💙 💚 💛 💜 🧡 🤍 🥳 🎉 😁 😄 😃 <3 :D :-D =D"),
    (2, "😀 😊 ☺ 😂 🤣 😆 😘 😚 😇 🤗 😎 😋 😸 😺 😹 👍 👏 🙌 👌 💯 🎊 🏆 🌟 💪 :) :-) =) (: :] ^^ ^_^ xD XD :')"),
    (1.2, "🙂 😉 😌 😛 😜 😝 😅 🙏 ✨ ⭐ 🔥 ✅ 🌹 🌈 🎁 🚀 ✌ ;) ;-) ;D :P :p :-P ;P :*"),
    (-1.2, "😕 😐 😑 🙄 😬 😒 😓 😪 🥱 😳 🤦 🤒 🤕 ❌ :/ :-/ =/ :\\ :| :S -_- >_<"),
    (-2.1, "🙁 ☹ 😞 😔 😟 😢 😭 😥 😣 😖 😩 😫 😨 😰 😱 😤 😿 👎 💩 🤢 :( :-( =( :[ :'( ;( D: T_T"),
    (-2.8, "😠 😡 🤬 👿 🤮 💔 🖕 </3 >:("),
  ]

  /// Words that change the valence of others.
  static let modifiers: [(role: Role, list: String)] = [
    (
      .negator,
      """
      not no never none nobody nothing neither nor without hardly barely scarcely rarely cannot can't don't \
      doesn't didn't isn't aren't wasn't weren't won't wouldn't couldn't shouldn't haven't hasn't hadn't ain't \
      cant dont doesnt didnt isnt arent wasnt werent wont wouldnt couldnt shouldnt havent hasnt aint far_from \
      less_than anything_but
      """
    ),
    (
      .degree(1.35),
      """
      very so really extremely incredibly absolutely totally utterly completely truly highly deeply super most \
      such too especially exceedingly hugely insanely seriously thoroughly unbelievably awfully fucking freaking
      """
    ),
    (
      .degree(0.6),
      "slightly somewhat kinda sorta fairly mildly marginally almost less a_bit a_little sort_of kind_of"
    ),
    (.contrast, "but however nevertheless nonetheless"),
    (.concession, "although despite whereas even_though if unless would've could've should've supposed"),
  ]
}
