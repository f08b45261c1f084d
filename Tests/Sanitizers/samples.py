"""The texts that the seeds are made of: a little of every format."""

TABLES = [
    'id,text,label\n1,"Good, ""really""\ngood café",pos\n2,Bad film,neg\n3,So so,"pos,neg"\n',
    "pos\tA good film\r\nneg\tA bad film\r\nneg\tDull\r\n",
    "sep=;\ntext;a;b\n'good; film';1;0\nbad film;0;1\n",
    "sentence,word,tag\n1,Paris,B-LOC\n,is,O\n2,Ann,B-PER\n",
    "text,start,end,label,word\nAnn saw Oslo,0,3,PER,Ann\nAnn saw Oslo,8.0,12,LOC,Oslo\nSo so,,,,\n",
    "tokens,tags\n\"['in', 'Paris']\",\"['O', 'B-LOC']\"\n",
]

JSON = [
    '[{"text": "Good \\u00e9\\ud83d\\udc4d", "label": "pos", "meta": {"n": 1.5e3}}, {"text": "Bad", "label": 0}]',
    '{"id": 1, "text": "Good", "labels": ["a", "b"]}\n{"id": 2, "text": "Bad", "labels": []}\n',
    '[{"tokens": ["in", "Paris"], "labels": ["O", "B-LOC"]}]',
    '{"text": "in New York", "label": [[3, 11, "LOC"]]}\n{"text": "é👍 Ann", "label": [[3, 6, "PER"]]}\n',
    '[["in Paris", {"entities": [[3, 8, "LOC"]]}]]',
    '{"text": "in Paris", "spans": [{"start": 3, "end": 8, "label": "LOC"}]}',
    '{"LOC": ["Paris", "New York"], "PER": ["Ann"]}',
    '{"hi": {"patterns": ["hello there"], "responses": ["hi"]}, "bye": {"patterns": ["see you"]}}',
    """{"intents": [{"intent": "go", "examples": [{"text": "to Paris",
      "mentions": [{"entity": "city", "location": [3, 8]}]}]}], "counterexamples": [{"text": "no"}]}""",
    """{"interactionModel": {"languageModel": {"intents": [{"name": "Go", "samples": ["to {city} at {n}"],
      "slots": [{"name": "city", "type": "City"}, {"name": "n", "type": "AMAZON.NUMBER"}]}],
      "types": [{"name": "City", "values": [{"name": {"value": "Paris", "synonyms": ["Lutetia"]}}]}]}}}""",
    """{"resource": {"locale": "en-US", "intents": [{"name": "Go", "sampleUtterances": ["to {city}"],
      "slots": [{"name": "city", "slotType": "City"}]}],
      "slotTypes": [{"name": "City", "enumerationValues": [{"value": "Paris"}]}]}}""",
]

CONLL = "-DOCSTART- -X- O\n\nAnn NNP B-PER\nsaw VBD O\nNew NNP B-LOC\nYork NNP I-LOC\n\nin IN O\nParis NNP B-LOC\n"

BRACKETS = """#begin document (a); part 0
a 0 0 New NNP (TOP(NP* (GPE* (ARG0*
a 0 1 York NNP *) *) *)
a 0 2 won VBD (VP*)) * (V*)

a 0 0 Ann NNP (TOP*) (PERSON)
#end document
"""

TOKEN_FORMS = [
    "#FORMAT=WebAnno TSV 3.3\n#T_SP=a.Name|value\n\n1-1\t0-3\tAnn\tP\\_R[1]\n1-2\t4-7\tLee\tP\\_R[1]|*\n",
    "to {Oslo|city|goal} {now|time}\n",
    "BOS to Oslo EOS\tO O B-city go\n",
    "DATA = [('to Oslo', {'entities': [(3, 7, 'LOC')]})]",
]

DIALOGFLOW_TABLE = "Intent Display Name,Language,Phrase\ngo,en,to (Oslo)[@sys.city, city]\n,,away\n"

CONLLU = """# sent_id = 1
# text = Films aren't bad.
1\tFilms\tfilm\tNOUN\tNNS\t_\t4\tnsubj\t_\t_
2-3\taren't\t_\t_\t_\t_\t_\t_\t_\t_
2\tare\tbe\tAUX\tVBP\t_\t4\tcop\t_\t_
3\tn't\tnot\tPART\tRB\t_\t4\tadvmod\t_\t_
4\tbad\tbad\tADJ\tJJ\t_\t0\troot\t_\tSpaceAfter=No
4.1\tis\tbe\tAUX\tVBZ\t_\t_\t_\t_\t_
5\t.\t.\tPUNCT\t.\t_\t4\tpunct\t_\t_
"""

LINES = [
    "__label__pos __label__short Good film\n__label__neg Bad film\n",
    "I love my [iPhone 15](Product) \\[really\\]\nin [Paris](LOC).\n",
    "One text.\nAnother text.\n",
]

SPANS = [
    '{"text": "to Oslo", "entities": [{"text": "Oslo", "type": "LOC", "matchIndex": 0}]}',
    '{"text": "to Oslo", "spans": "3:7:LOC"}',
    '{"text": "é👍\\r\\nAnn", "entities": {"PER": {"Ann": [[4, 6]]}}}',
    '{"text": "to Oslo", "spans": {"begin": [3], "length": [4], "type": ["LOC"]}}',
    '{"tokens": ["to", "Oslo"], "ents": [{"token_start": 1, "token_end": 1, "tag": "LOC", "children": []}]}',
]

YAML = [
    "- &a {text: Good, label: pos}\n- <<: *a\n  text: >\n    So so\n",
    "type: intent\nname: go\nutterances:\n- to [to:city](Oslo) or [city]\n---\nname: city\nvalues: [[Rome]]\n",
]

LU = "> note\n# go\n- to {@trip={city=Oslo} by air}\n- to {city} \\{\n@ list city =\n  - Oslo:\n"

XML = [
    "<?xml version='1.0'?><d><r id='1'><text>a &amp; &#xE9;</text><tags><t>x</t></tags></r><r text='b'/></d>",
    "<review class='x'><![CDATA[a < b]]></review>\r\n<!-- c -->\n<review class='y'>d e</review>\n",
    "<doc>\nthe/DT cat/NN\nthe/DT dog/NN\n</doc>\n",
]

ARFF = "% c\n@relation r\n@attribute 'a b' {x,y}\n@attribute text string\n@data\nx,'it\\'s'\n?,\"b\",{2}\n{1 c}\n"

LABEL_CELLS = [
    "['a' u'\\xe9\\ud83d\\ude00']\n('a', None)\nc(\"a\")\n[{'name': np.str_('b')}]\n[array([1.], dtype=int)]\n",
    '{"choices": ["a", ["b", "c"]]}\n{"a": 1, "b": false}\n',
    "[1 0 0]\n0,1,1\n",
    "[a, b]\n{a}\n<a><b>\n",
    "a#b\nb#a\nC##a\na\nb\n",
]

LABELED_LINES = [
    "A:b One two\nC:d Three four\n" * 3,
    "1 ::: one two ::: a\n2 ::: three four ::: b\n" * 3,
    '__label__a,"b ""c""" __comment__d\n',
    "a:\n  - b: c\n",
    "[a]\nb = 1\n",
    "1 2:0.5\n",
]

DECODED_ROW = '{"text":"NaN \\"I\\\\","label":NaN,"x":[-Infinity,1.5]}'

PROJECTS = [
    {"train/seq.in": "to Oslo", "train/seq.out": "O B-city", "train/label": "go"},
    {
        "domain.yml": "intents: [go]",
        "data/nlu.yml": "nlu:\n- intent: go\n  examples: |\n    - to [Oslo](city)\n",
        "tests/nlu.md": '## intent:go\n- to [Rome]{"entity": "city"} <!-- note -->\n',
    },
    {
        "README.md": "---\ndataset_info:\n  features:\n  - {name: tags, sequence: {names: [O, B-PER]}}\n---\n",
        "data/train-00000-of-00002.jsonl": '{"tokens": ["Ann", "left"], "tags": [1, 0]}',
    },
    {
        "dataset_infos.json": '{"a": {"features": {"text": {}, "label": {"names": ["neg", "pos"]}}}}',
        "a/train.csv": "text,label\nBad film,0\nGood film,1\nOdd film,-1\n",
    },
]

HTML = """<!DOCTYPE html><p class="a>b">Dr. Who's <b>caf&eacute;</b>&#x1F44D;&#233; 3.14 e\u0301<br/>中文 ไทย 🇫🇷 👩‍💻</p>
<!-- note --><script>if (a < b) {}</script><style>p {}</style>\n\n<![CDATA[x]]> 한국어 Straße?"""

FOLDERS = [
    {"train/pos/1.txt": "Good film", "train/neg/é.txt": "Bad film", "test/pos/1.txt": "Fine"},
    {"data/train.csv": TABLES[0]},
    {
        "xl/workbook.xml": '<workbook><sheets><sheet name="A" r:id="r1"/></sheets></workbook>',
        "xl/_rels/workbook.xml.rels": '<Relationships><Relationship Id="r1" Target="s.xml"/></Relationships>',
        "xl/sharedStrings.xml": "<sst><si><t>text</t></si><si><r><t>label</t></r></si></sst>",
        "xl/s.xml": """<worksheet><sheetData><row r="1"><c r="A1" t="s"><v>0</v></c><c t="s"><v>1</v></c></row>
          <row r="2"><c r="A2" t="inlineStr"><is><t>Good &amp; &#233;_x000D_</t></is></c><c><v>1.50</v></c></row>
          <row r="3"><c t="str"><v><![CDATA[Bad]]></v></c></row></sheetData>
          <mergeCells><mergeCell ref="B2:B3"/></mergeCells></worksheet>""",
    },
    {
        "agent.json": '{"language": "en"}',
        "intents/go.json": '{"name": "Go"}',
        "intents/go_usersays_en.json": """[{"data": [{"text": "to "}, {"text": "Paris", "meta": "@city",
          "alias": "city"}]}, {"isTemplate": true, "data": [{"text": "see @city:place"}]}]""",
        "entities/city_entries_en.json": '[{"value": "Paris", "synonyms": ["Lutetia"]}]',
    },
]

LABEL_NAMES = ["fruit\tapple or pear\nPowerTool\nother\n", "label,description\nbird,an owl\nboat,\n"]

LABELING_SESSIONS = [
    {
        "labels.jsonl": '{"text": "apple pear", "label": "fruit"}\n{"text": "fig", "labels": ["a", 1]}\n{"text":"o',
        ".labels.jsonl.session": '{"labels": ["tool"], "skipped": ["0"]}',
        "calls": '/api/answer\n{"row": 1, "labels": ["tool"], "replace": true}\n\n/api/undo\n{"row": 0}\n\n'
        '/api/skip\n{"row": 2}\n\n/api/restore\n{}\n\n/api/add-label\n{"name": "b"}\n\n'
        '/api/remove-label\n{"name": "b"}\n\n/',
    },
    {
        "labels.jsonl": '{"text": "owl wren", "spans": [{"start": 0, "end": 3, "label": "bird"}]}\n',
        "calls": '/api/answer\n{"row": 1, "spans": [{"start": 4, "end": 6, "label": "x"}]}\n\n'
        '/api/state\n{"client": "a"}',
    },
]

VECTORS = "good 0.5 -1 2e-1\nbad -0.5 1 0\nfilm 0 0.25 1\nParis 1 1 1\n"

PIECES = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "a", "good", "bad", "film", "##s", "paris"]

BERT_CONFIG = """{"model_type": "bert", "hidden_size": 4, "intermediate_size": 4, "hidden_act": "gelu",
  "num_attention_heads": 2, "num_hidden_layers": 1, "layer_norm_eps": 1e-12}"""

SENTENCE_FILES: dict[str, object] = {
    "modules.json": [{"type": "Transformer"}, {"type": "Pooling", "path": "pool"}, {"type": "Normalize"}],
    "pool/config.json": {"pooling_mode_mean_tokens": True},
    "sentence_bert_config.json": {"max_seq_length": 6},
    "tokenizer.json": {
        "normalizer": {"type": "BertNormalizer"},
        "pre_tokenizer": {"type": "BertPreTokenizer"},
        "added_tokens": [{"id": 1, "content": "[UNK]"}],
        "model": {
            "continuing_subword_prefix": "##",
            "max_input_chars_per_word": 100,
            "vocab": {piece: number for number, piece in enumerate(PIECES)},
        },
    },
}

TRAINING_FILES = {
    "two.csv": "text,label\na good film,pos\nnot bad,pos\na bad film,neg\nnot good,neg\n",
    "three.csv": "text,label\na good film,pos\ngood,pos\na bad film,neg\nbad,neg\nin Paris,place\n",
    "several.jsonl": '{"text": "good film", "labels": ["a", "b"]}\n{"text": "bad film", "labels": ["b", "c"]}\n',
    "names.conll": CONLL,
    "words.conllu": CONLLU,
    "terms.json": '{"LOC": ["Paris", "New York"], "PER": ["Ann"]}',
    "words.vec": VECTORS,
}

# What follows `glossa train`, for every kind of component that a model file can hold.
RECIPES = [
    "classifier two.csv",
    "classifier three.csv --algorithm naive-bayes",
    "classifier several.jsonl --algorithm maxent",
    "classifier three.csv --algorithm mlp --hidden-layers 4",
    "classifier three.csv --algorithm transfer --embedding bert",
    "classifier two.csv --algorithm transfer --embedding words.vec",
    "tagger names.conll --gazetteer terms.json",
    "tagger words.conllu --algorithm crf",
    "tagger names.conll --algorithm transfer --embedding bert",
    "lemmatizer words.conllu",
    "gazetteer terms.json",
]
