// The lists are model-written.
extension SentimentLexicon.Lists {
  static let english = Self(words: englishWords, modifiers: englishModifiers, hinges: englishHinges) { word in
    let base = word.hasSuffix("e") ? String(word.dropLast()) : word
    return [word, word + "s", base + "es", base + "ed", base + "ing"]
  }

  private static let englishWords: [(valence: Float, list: String)] = [
    (
      3,
      """
      ador* amazing* astonishing* astounding* awe awesome* best blessed bliss* breathtaking brilliant* \
      delight* ecsta* elated electrifying excellen* exceptional* exemplary exhilarat* exquisite* fabulous* \
      fantastic* faultless flawless* glorious* gorgeous* great greatest happiest heavenly hooray hurray ily \
      immaculate irresistibl* joyful* joyous love~ lovin luv magnificent* marvellous* marvelous* masterful* \
      masterpiece* mesmeriz* miraculous* outstanding* overjoyed paradise peerless perfect perfection \
      perfectly phenomenal* ravishing sensational spectacular* spellbinding splendid* stellar stunning* \
      stupendous sublime superb* terrific thrilled transcendent triumph* unbeatable unforgettabl* wonderful* \
      wondrous woohoo 5_stars blown_away first_rate five_stars highly_recommend highly_recommended top_notch
      """
    ),
    (
      2,
      """
      absorbing acclaim* accomplished admir* affection* amaze amazed amazes appreciat* attractive award~ \
      beautiful* beauty beloved bless blessing* bravo captivat* celebrat* charm~ cheerful* cheer~ cherish* \
      classy commendabl* compassion* compelling* compliment~ congrat* courage* courteous cute cutest cutie \
      darling dazzl* deft deftly delectable delicious* delish dope eager* elegan* eloquent* enchant* \
      encourag* endear* engross* enjoy* enrich* entertaining enthrall* enthusias* epic exceeded exceeds \
      excite* exciting exuberan* fab fascinat* fav fave favorite* favourite* flavorful fortunate* freedom \
      friendl* friendship* fun funniest funny gem generos* generous* genius gifted glad* glory good goodness \
      graceful* gracious* grateful* gratifying gratitude gripping haha* handsome happier happily happiness \
      happy heartfelt heartwarming hearty helpful hero heroes heroic hilarious* honor~ honour~ hug hugged \
      hugs hysterical ideal immersive impeccabl* impressive* impress~ incredible ingenious* inspir* \
      intelligent inventive* invigorat* jewel joy joys kindest kindness kiss~ kudos laudable laughter laugh~ \
      legendary lifesaver lmao lmfao lovable lovelies loveliest lovely lover* lovingly luckily lucky \
      luminous luscious magical masterly merry miracle* nice nicely nicer nicest nifty optimis* passion* \
      peace peaceful* pleasant* pleased pleasing pleasur* poignan* praise~ precious prosper* proud* radiant \
      recommend~ refreshing rejoic* remarkabl* resonant reward~ riveting rocked rocks rofl romantic rousing \
      satisfaction satisfi* satisfying savor~ scrumptious sexy smile~ soulful sparkling spotless standout \
      succeed~ success* sumptuous superior suspenseful sweet sweetest sweetheart sweetie talented tasty \
      thank thankful* thanks thankyou thanx thrilling thriv* thx touching treasure~ tremendous* trustworthy \
      unmatched uplift* victories victorious victory virtuos* vivid* wholesome win winner* winning wins \
      winsome won wow xoxo yay yey yum yummy a_blast a_breeze a_keeper a_steal can't_wait cannot_wait \
      cant_wait crystal_clear kick_ass look_forward looking_forward must_see spot_on thumbs_up user_friendly \
      well_acted well_built well_crafted well_designed well_done well_made well_worth well_written
      """
    ),
    (
      1.2,
      """
      accept~ accessible accommodating accurate achiev* adept admirably advantage* affecting affordable \
      agreeable agree~ alive alright ambitious amiable ample amus* appeal appealing approv* artful* assured \
      astute attentive authentic* balanced bargain believable beneficial benefit~ better bonus* brave* \
      breezy bright brighter brisk calm* candid capable care cared cares caring champion* charisma* clean \
      cleaner clever* colorful comfort* comfy compact competent competently confiden* conscientious \
      convenien* convincing cool cooler coolest cosy cozy creative credible crisp cure~ dear decent \
      dedicated dependable devoted distinctive dream dreams durable dynamic earnest easier easiest easily \
      easy effective* efficien* effortless* enduring energetic engaging enlighten* evocative expert expertly \
      fair faith* fan fancy fast faster fastest favor favour fine finest flair flexible fluid fond* forgiv* \
      free fresh friend friends gain~ gentle genuine gift gifts giggl* glee* grace grin~ handy harmon* \
      healthy heal~ heaven hehe* help helped helping helps honest honesty hope hoped hopeful hopes hoping \
      hospitable humor* humour* illuminating imaginative improv* inexpensive informative innovat* insightful \
      interested interesting intimate intrigu* intuitive inviting juicy kindly knowledgeable lightweight \
      likable likeable liked lively lol lolz loyal* lucid luck lush luxur* lyrical mature memorable merit \
      merits motivat* moving neat* nimble nuanced observant opportunit* organized parties party perceptive \
      playful plentiful polished polite* popular positive* potent powerful precise pride pristine productive \
      professional profound* promising prompt promptly protect~ quick quicker recommendable recover~ refined \
      relax* reliab* relief relieve* rescue~ resourceful respectful respect~ responsive rich richly robust \
      roomy safe safely safety save~ savvy seamless* secure sensible sensitive sharp sharper shine~ sincere* \
      skilled skillful skillfully sleek smart* smooth* snappy solid solve~ soothing sophisticated spacious \
      sparkl* special speedy spirited straightforward strength* striking strong stronger strongest sturdy \
      stylish subtle sunshine supportive support~ sympathetic talent talents taut tender thoughtful tidy \
      timeless timely treat treats trust~ truthful unique unpretentious upbeat useful valuable versatile \
      vibrant vital warm warmth watchable wealth* welcom* whimsical wisdom wise wit witty woo worth \
      worthwhile worthy wry zest a_plus i_like no_brainer really_like we_like works_well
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
      alone bulky cancelled cancel~ cheap cut cuts dated delay~ doubt~ empty familiar forgot* generic hard \
      heavy late limited meh miss~ obvious odd oops ordinary outdated pricey risk~ sentimental sigh* slight \
      sorry strange thin tough unclear uneven unsure weird*
      """
    ),
    (
      -1.3,
      """
      absurd* accident accidents accus* ache~ afraid aimless* alarming amateur* anxi* argue~ argument* \
      arrogan* artificial avoid~ awkward* ban banal* banned bitter* blah blame~ bland* bloated blurry bogus \
      bombastic bore bored boredom boring botch* bother~ brittle broke bug buggy bugs bummed bummer burden* \
      careless* chao* cheaply cheesy choppy clich* cloying clueless clumsy clunky clutter* complain* \
      complicated condescend* conflict* confus* contriv* convoluted corny cramped crash~ crass crazy \
      critici* crude cumbersome cynical damage~ damn damned danger* darn debt* defeat~ denied dented deny \
      derivative difficult* dingy dirty disagree* disjointed dislik* dismissive distort* distract* downside* \
      drab drag dragged drags drawback* dread~ dreary dud dull dumbed embarrass* error* excuse exhausted \
      exhausting expensive fake* fault* fear~ fight~ fizzl* flat flaw flawed flaws flimsy flop flops foolish \
      fool~ forgettable formulaic fragile frantic freez* frown~ froze fuzzy garbled gimmick* glitch* gloom* \
      grainy grating gratuitous greasy greed* gripe* grump* guilt* hackneyed harmful harm~ harsh* hassle* \
      headache* hollow humorless hype ignor* ill illegal* illness* illogical immature implausibl* impossible \
      inaccura* inadequate inane inattentive incoheren* incompatible incomplete incomprehensibl* \
      inconsisten* inconvenien* incorrect* indifferen* ineffective inept* inferior insane insecur* insipid \
      insufficient irrelevant jarring jealous* jumbled junk lackluster lacklustre lack~ lag laggy lame lazy \
      leak~ letdown liar* lie lied lies lifeless limp listless lose loser* loses losing loss losses lost \
      ludicrous* lukewarm lying malfunction* manipulative mawkish meander* mediocr* melodramatic mess messed \
      messy mindless misfire* misguided mislead* mistak* monoton* moron* muddle* muffled murky mushy \
      negative* neglect* nervous* noisy nonsense obsolete overblown overcooked overdone overheat* overlong \
      overpriced overrated overwrought plod* pointless ponderous poor poorer poorly preachy predictable \
      preposterous pretentious problem* protest~ punish* rambling redundant refund* refus* regret* rehash* \
      reject* repetiti* rough sadly sappy scare~ scary scratched selfish* senseless shabby shallow shock~ \
      shortcoming* shrill sick silly simplistic slapdash slog sloppy slow slower sluggish smelly smh smug \
      soggy sore soulless sour stale steal* stereotyp* stiff stilted stole* strained stressful stress~ \
      struggl* stuck subpar superficial suspicious tacky tasteless tedious tepid tinny tired tiresome trite \
      trouble* ugh* unable unappealing uncomfortabl* unconvincing undercooked underdeveloped undermin* \
      underwhelm* unengaging unfair* unfocused unfortunate* unfriendly unfunny unhelpful unimaginative \
      unimpress* uninspir* unintentional* uninterest* unlikable unlucky unnecessar* unoriginal unpleasant* \
      unprofessional unreliab* unremarkable unresponsive unsafe unsatisf* unstable unsuccessful unwanted \
      vague vapid watery weak* weary whine~ wobbly wooden worried worries worry* wrong* yawn~ deal_breaker \
      didn't_like didn't_work does_nothing doesn't_work don't_like dont_like falls_apart falls_short fed_up \
      fell_apart fell_short let_down low_quality money_back never_again not_work not_working sent_back \
      stopped_working too_bad too_big too_little too_long too_many too_much too_small won't_work
      """
    ),
    (
      -2.1,
      """
      abandon* abus* aggravat* agon* anger* angr* annoy* ashamed assault* asshole* attack~ bad badly \
      bastard* betray* bitch* broken bullied bullshit bully* cancer cheat~ corrupt* crap crappy creep* cried \
      cries crime* criminal* crisis cruel* crummy cry crying dammit dead deadly death* debacle deceiv* \
      defective depress* despair* destroy* destruct* die died dies disappoint* disease* dishonest* dismal \
      disrespect* distress* disturbing doom* dreck drivel dumb* dying enemies enemy excruciating* failure* \
      fail~ fiasco filth* fml fraud* frighten* frustrat* fuck fucked garbage grief griev* gross grotesque* \
      harass* hell helpless* hopeless* hostil* humiliat* hurt* hypocri* idiot* incompeten* infuriat* injur* \
      insufferabl* insult* intolerabl* irritat* jerk jerks killer* kill~ laughabl* lonel* lousy mad mangled \
      moldy mourn* nasty nauseat* obnoxious offend* offensive outrag* pain painful* pains panic* piss~ \
      poison* poverty rage raging rancid repellent ridiculous* ripoff rotten rubbish rude* ruin~ sad sadden* \
      sadder saddest sadness scam scammed scams screwed shambles shame* shit shits shitty shoddy sleazy \
      sorrow* stink* stupid* suck~ suffer* sux tears threat* toxic trash tripe ugliest ugly unacceptabl* \
      unforgivabl* unhapp* unreadable unusable upset* useless victim* violen* vulgar war wars waste~ witless \
      woeful* worse wreck~ wretched* wtf yuck* 1_star buyer_beware can't_stand cant_stand one_star rip_off \
      ripped_off stay_away steer_clear thumbs_down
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

  private static let englishModifiers: [(role: SentimentLexicon.Role, list: String)] = [
    (
      .negator,
      """
      not no never none nobody nothing neither nor without hardly barely scarcely rarely cannot can't don't \
      doesn't didn't isn't aren't wasn't weren't won't wouldn't couldn't shouldn't haven't hasn't hadn't ain't \
      cant dont doesnt didnt isnt arent wasnt werent wont wouldnt couldnt shouldnt havent hasnt aint far_from \
      less_than anything_but nowhere_near seldom zero can_not could_not no_longer fails_to failed_to \
      fail_to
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

  private static let englishHinges: [(hinge: SentimentLexicon.Hinge, list: String)] = [
    (.never, "never"), (.nothing, "no none nothing nobody zero"), (.without, "without"),
    (.hardly, "hardly barely scarcely rarely seldom"),
    (.cannot, "cannot can't cant couldn't couldnt can_not could_not"),
    (.farFrom, "far_from less_than anything_but nowhere_near"),
    (.more, "more"), (.less, "less"),
    (
      .better, "better happier nicer easier friendlier kinder finer prettier prouder tastier smoother simpler"
    ),
    (.worse, "worse ruder slower duller sadder uglier angrier"),
    (.than, "than"), (.enough, "enough"), (.too, "too"), (.only, "only except"), (.even, "even"),
    (.ever, "ever"),
    (.again, "again"), (.anymore, "anymore no_longer any_more"),
    (.wish, "wish wished if_only"),
    (.expect, "expected expecting hoped hoping supposed wanted feared promised assumed i_thought we_thought"),
    (.if, "if unless"),
    (.would, "would would've i'd we'd you'd should should've"), (.could, "could could've might"),
    (.usedTo, "used_to"),
    (.fail, "fails_to failed_to fail_to ceases_to lacks lacked lack_of devoid"),
    (.stop, "stop stopped quit"), (.believe, "believe deny"),
    (.although, "although though despite whereas even_though even_if spite admittedly"),
    (.until, "until"), (.instead, "instead"),
    (.actually, "actually turned_out turns_out ended_up surprisingly"),
    (.and, "and because since"),
  ]
}
