// The lists are model-written, and plainly spelled: "engan*" stands for "engaño" too.
extension SentimentLexicon.Lists {
  static let spanish = Self(words: spanishWords, modifiers: spanishModifiers, hinges: spanishHinges) { word in
    let superlatives = ["isimo", "isima", "isimos", "isimas"]
    guard let last = word.last, "oe".contains(last) else {
      return (["", "s", "es", "a", "as", "mente"] + superlatives).map { word + $0 }
    }
    let endings = last == "o" ? ["o", "a", "os", "as", "amente"] : ["e", "es", "emente"]
    return (endings + superlatives).map { word.dropLast() + $0 }
  }

  private static let spanishWords: [(valence: Float, list: String)] = [
    (
      3,
      """
      adorable~ adoro alucinante~ amo asombros* brillante~ buenisim* delici* deslumbr* encant* enamor* \
      espectacular* esplendid* estupend* excelen* excepcional* exquisit* extraordinari* fabulos* fantastic* \
      fascin* felicisim* fenomenal* formidable~ genial* glorios* grandios* impecable~ impresionante~ inmejorable~ \
      inolvidable~ insuperable~ magistral* magnific* maravill* perfecto~ perfeccion precios* riquisim* sensacional* \
      sobresaliente~ sublime~ obra_maestra cinco_estrellas 5_estrellas lo_mejor el_mejor la_mejor los_mejores \
      las_mejores te_quiero os_quiero peliculon
      """
    ),
    (
      2,
      """
      acogedor~ admir* afortunad* agrad* agradec* alegr* amable~ amabilidad amor apasion* aplau* bacan bell* bendic* \
      bonito~ bravo buen bueno~ carino* celebr* chevere chulo~ conmov* contento~ crack disfrut* diviert* divert* \
      divino~ elegan* emocionante~ emocionado~ emotivo~ enhorabuena entranable~ entreten* entusias* exito* favorit* \
      felic* feliz ganazas generos* gozad* gracias gracioso~ gran grato~ guapo~ guay gusta gustan gusto gustaron \
      gustado gustaba gustazo hermos* ideal~ ilusion* imprescindible~ increible~ inspirador~ jaja* joya lindo~ lujo \
      magico~ majo~ mola molan orgullo* pasada placer* recomend* recomiend* rico~ sabros* satisf* simpatic* sonri* \
      talento* triunf* victoria~ viva la_pena pasarlo_bien
      """
    ),
    (
      1.2,
      """
      abrazo~ acert* acierto~ agil~ amigo~ amistad ameno~ amplio~ animo~ apetec* apoyo aprob* asequible~ atento~ \
      atractiv* ayudo barato~ benefici* beso~ besito~ bien bienvenid* calidad calido~ campeon* comodo~ comodidad \
      confia* confort* conseguido convincente~ correcto~ cuidado cumple decente~ dulce~ duradero~ economico~ eficaz \
      eficaces eficien* engancha* esperanza facil~ fiable~ fiesta fresco~ funciona funcionan ganar ganamos ganado \
      ganas honest* ingenios* inteligente~ interesante~ intuitiv* jeje* limpio~ logr* luminos* mejor mejores mejora* \
      mejoro nitid* optimis* original~ paz positiv* practico~ premio~ profesional~ puntual~ rapido~ regalo~ relaj* \
      repetir* resistente~ risa~ robust* sano~ servicial* solido~ solucion* sorprend* suave~ suerte tiern* tranquil* \
      util~ valiente~ ventaja~ volvere volveremos por_fin menos_mal
      """
    ),
    (0.5, "aceptable~ adecuado~ razonable~ suficiente~ ok vale"),
    (
      0,
      """
      no_solo sin_duda no_dudes no_dejes buenos_dias buenas_tardes buenas_noches mas_bien a_ver gracias_a
      """
    ),
    (-0.6, "cancel* duda~ extrano~ lamentablemente raro~ regular tarde_y vacio~ uf uff de_menos"),
    (
      -1.3,
      """
      absurd* aburr* accidente~ agobi* agotad* ansiedad antipatic* averi* bodrio cansad* cansin* caos caotic* caro~ \
      complicad* confus* culpa cutre~ dano~ danad* debil~ defecto~ demora* descuid* desorden* deuda~ dificil~ duele \
      duelen enferm* error~ escaso~ estres* falla fallan fallo~ fallar falso~ falta faltan flojo~ fragil~ grasient* \
      harto~ ilegal~ imposible~ incomod* incorrect* inestable~ injust* insegur* insipid* insuficiente~ lastima \
      lento~ lentitud lio mediocr* miedo molest* monoton* negativ* nervios* olvidable~ peligr* pena perder perdi \
      perdida perdido perdimos pereza pesado~ pierd* pobre~ predecible~ preocup* pretencios* previsible~ problema~ \
      queja* rancio~ reclam* retras* ruido* sobrevalor* soso~ sucio~ suciedad tedios* tonteria~ tonto~ no_funciona \
      no_sirve
      """
    ),
    (
      -2.1,
      """
      abandon* abus* amarg* amenaz* angusti* arrepent* arrepient* arruin* basura cabre* cabron* chapuz* corrup* crimen \
      crisis cruel* decepc* defectuos* deficiente~ defraud* depresi* deprim* desagrad* descontent* desesper* \
      desgracia* desilusion* destro* destru* disgust* dolor* enfad* engan* enoj* estaf* estrope* estupid* fastidi* \
      feo~ fracas* fraude frustr* gilipoll* groser* hipocri* humill* idiota~ imbecil~ inaceptable~ incompeten* \
      indign* infeliz insatisf* insult* inutil~ irrit* joder jodid* ladron* lament* llor* mal mala malas malo malos \
      maldit* maleducad* mentir* miente~ mierda muerte muerto~ ofen* penos* peor peores puta puto rabia ridicul* robo \
      robaron rompio roto~ sufr* timo trist* vergon* verguenza violen* nunca_mas una_estrella
      """
    ),
    (
      -3,
      """
      abominable~ aborrec* asco asesin* asquer* atroz catastrof* deplorable~ desastr* despreci* detest* espant* \
      fatal horrend* horribl* horror* incomible~ infame~ infierno infumable~ insoportable~ insufrible~ malisim* \
      miserable~ nefast* odia* odie odio* patetic* pesadilla~ pesim* porqueria repugn* terribl* tortur* traged* \
      tragic* lo_peor el_peor la_peor
      """
    ),
  ]

  private static let spanishModifiers: [(role: SentimentLexicon.Role, list: String)] = [
    (
      .negator,
      "no ni nunca jamas nada nadie ningun ninguna ninguno sin tampoco apenas poco poca cero lejos_de ya_no no_puedo no_pude no_podria no_podia no_puede"
    ),
    (
      .degree(1.35),
      """
      muy tan super realmente totalmente absolutamente completamente increiblemente extremadamente sumamente \
      demasiado bastante mucho mucha muchisimo verdaderamente
      """
    ),
    (.degree(0.6), "algo casi ligeramente un_poco"),
    (.contrast, "pero sino sin_embargo no_obstante aun_asi"),
    (.concession, "aunque pese a_pesar si habria hubiera"),
  ]

  private static let spanishHinges: [(hinge: SentimentLexicon.Hinge, list: String)] = [
    (.never, "nunca jamas"), (.nothing, "nada nadie ningun ninguna ninguno cero"), (.without, "sin"),
    (.hardly, "apenas poco poca"), (.cannot, "no_puedo no_pude no_podria no_podia no_puede"),
    (.farFrom, "lejos_de"), (.more, "mas"), (.less, "menos"), (.better, "mejor mejores"),
    (.worse, "peor peores"),
    (.enough, "suficiente"), (.too, "demasiado demasiada"), (.only, "solo unico salvo excepto"),
    (.even, "siquiera incluso"), (.anymore, "ya_no"),
    (.wish, "ojala gustaria quisiera encantaria"),
    (.expect, "esperaba esperabamos pensaba creia queria prometia temia"),
    (.if, "si"), (.would, "habria hubiera deberia seria"), (.could, "podria"), (.usedTo, "solia"),
    (.fail, "carece carecen"), (.stop, "parar dejar dejo_de deja_de"), (.believe, "creer negar"),
    (.although, "aunque pese a_pesar si_bien"), (.until, "hasta_que"), (.instead, "en_vez en_cambio"),
    (.actually, "resulto al_final"), (.and, "y porque"),
  ]
}
