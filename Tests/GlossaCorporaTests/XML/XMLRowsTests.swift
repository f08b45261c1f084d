import GlossaCorpora
import Testing

struct XMLRowsTests {
  @Test(arguments: [
    "<?xml version='1.0'?>\n<data><row><text>tea &amp; pie</text><label>x</label></row><row><text><![CDATA[<é>]]></text><label>y</label></row></data>",
    "<reviews>\n<review class='x'>tea &amp; pie</review>\n<!-- more -->\n<review class='y'>&lt;&#xE9;&gt;</review>\n</reviews>",
    "<rows>\n<row Body='tea &amp; pie' Topic='x'/>\n<row Body='&lt;é&gt;' Topic='y'/>\n</rows>",
    "<doc>\n<body>tea &amp; pie</body><labels><l>x</l></labels></doc>\n<doc><body>&lt;é&gt;</body><labels><l>y</l></labels></doc>",
  ])
  func readsARowFromEachRepeatedElement(xml: String) throws {
    #expect(try texts(xml, as: "data.txt").pairs == ["x: tea & pie", "y: <é>"])
  }

  @Test(arguments: [
    "<s>the/DT cat/NN ./.</s>\n<s>the/DT R&amp;D/NN ./.</s>\n",
    "<p>the/DT cat/NN ./.</p>\n<p>the/DT R&amp;D/NN ./.</p>\n",
    "<?xml version='1.0'?>\n<text>\n<s n='1'> the_DT\ncat_NN ._. </s>\n<s n='2'> the_DT R&amp;D_NN ._. </s>\n</text>",
    "<corpus>\nthe/DT cat/NN ./.\n\nthe/DT R&amp;D/NN ./.\n</corpus>",
  ])
  func readsTaggedWords(xml: String) throws {
    #expect(try sentences(xml, as: "a.txt").marked == ["the/DT cat/NN ./.", "the/DT R&D/NN ./."])
    #expect(try dataset(xml, as: "a.xml").rows.map(\.text) == ["the cat .", "the R&D ."])
  }

  @Test(arguments: [
    """
    <bot><intent name='hi'><on><pattern>hello</pattern><pattern>good day</pattern></on><reply>Welcome</reply></intent>
    <intent name='bye'><on><pattern>so long</pattern></on><reply>Come again</reply></intent></bot>
    """,
    """
    <bot><intent><name>hi</name><example>hello</example><example>good day</example></intent>
    <intent><name>bye</name><example>so long</example></intent></bot>
    """,
    "<all><set class='hi'><i>hello</i><i>good day</i></set><set class='bye'><i>so long</i></set></all>",
    """
    <topic name='talk'><text label='hi'>hello</text><text label='hi'>good day</text>
    <text label='bye'>so long</text></topic>
    """,
  ])
  func givesAGroupsLabelToRowsThatHaveNone(xml: String) throws {
    #expect(try texts(xml, as: "a.xml").pairs == ["hi: hello", "hi: good day", "bye: so long"])
  }

  @Test func namesWhatItCannotRead() {
    expectError("a.xml:3", "broken XML") { try rows("<a>\n<b>text\n</a>", as: "a.xml") }
    expectError("ends inside") { try rows("<a><b>text</b>", as: "a.xml") }
    expectError("tags inside its texts") { try rows("<a><s>Hi <n>Ann</n></s><s>Bye</s></a>", as: "a.xml") }
    expectError("no element in it has a text") { try rows("<a><b n='1'/></a>", as: "a.xml") }
    expectError("deeper than") { try rows(String(repeating: "<d>", count: 5000), as: "a.xml") }
  }
}
