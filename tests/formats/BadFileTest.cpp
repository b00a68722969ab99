#include "tests/formats/IoFixture.h"
#include "tests/support/TestRegistry.h"

#include <QTest>

#ifdef Q_OS_UNIX
#include <sys/stat.h>
#endif

using namespace tileweld;
using namespace tileweld::test;

class BadFileTest : public QObject {
    Q_OBJECT

    static void addCase(const char* name, const std::string& content, const char* message)
    {
        QTest::newRow(name) << QByteArray::fromStdString(content) << QByteArray(message);
    }
    static std::string withData(const std::string& attributes, const std::string& text)
    {
        return tmxWith("<layer name='L' width='2' height='2'><data " + attributes + '>' + text +
                       "</data></layer>");
    }
    static std::string withObject(const std::string& object)
    {
        return tmxWith("<objectgroup>" + object + "</objectgroup>");
    }
    static std::string repeated(const char* text, int count)
    {
        return QByteArray(text).repeated(count).toStdString();
    }
    /// That many zero bytes as a zlib stream.
    static QByteArray zeros(int count) { return qCompress(QByteArray(count, 0)).mid(4); }

    static void addSyntaxCases()
    {
        addCase("empty", " \n", "line 1: the file is empty");
        addCase("prose", "hello", "line 1: this is neither");
        addCase("other XML", "<html/>", "line 1: this is not a Tiled map");
        addCase("other JSON", "{}", "line 1: this is not a Tiled map");
        addCase("a tileset", "<tileset/>", "line 1: this is a Tiled tileset, not a map");
        addCase("two roots", tmxWith("") + "<map/>",
                "line 5: the XML is malformed: there is content outside");
        addCase("wrong end tag", tmxWith("<layer></group>"), "line 3: the XML is malformed");
        addCase("cut XML", tmxWith("<layer/>").substr(0, 132), "line 3: the XML is cut short");
        addCase("cut JSON", tmjWith("{}").substr(0, 156), "line 3: the JSON is cut short");
        addCase("XML conflict",
                withData("encoding='csv'", "\n<<<<<<< HEAD\n1,1,\n=======\n1,2,\n>>>>>>> theirs\n1,1"),
                "line 4: there is a merge-conflict marker");
        addCase("half-resolved conflict", tmxWith("<group/>\n=======\n<group/>"),
                "line 4: there is a merge-conflict marker");
        addCase("JSON conflict", tmjWith("<<<<<<< HEAD"), "line 3: there is a merge-conflict marker");
        addCase("not UTF-8", tmxWith("<group name='caf\xE9'/>"), "line 3: the text is not valid UTF-8");
        addCase("Windows-1252", "<?xml version='1.0' encoding='windows-1252'?>\n<map class='caf\xE9'/>",
                "line 2: the text is not valid UTF-8; save the file as UTF-8");
        addCase("JSON in UTF-16", std::string("{\0}\0", 4), "line 1: the text is not valid UTF-8");
        addCase("half a character", tmxWith("<group name='&#xD800;'/>"),
                "line 3: the XML is malformed: a &#...; stands for no character");
        addCase("attribute twice", tmxWith("<group name='a' name='b'/>"), "line 3: \"name\" is given twice");
    }

    static void addValueCases()
    {
        addCase("zero tile size", replaced(tmxWith(""), "tilewidth='16'", "tilewidth='0'"),
                "line 1: \"tilewidth\" is \"0\"; it must be at least 1");
        addCase("zero width", replaced(tmjWith(""), "\"width\":2", "\"width\":0"),
                "line 1: \"width\" is \"0\"; it must be at least 1");
        addCase("negative height", replaced(tmxWith(""), " height='2'", " height='-2'"),
                "line 1: \"height\" is \"-2\"; it must be at least");
        addCase("orientation", replaced(tmxWith(""), "orthogonal", "round"),
                "line 1: \"orientation\" is \"round\"; it must be one of");
        addCase("XML NaN", withObject("<object x='NaN'/>"),
                "line 3: \"x\" is \"NaN\"; it must be a finite number");
        addCase("JSON NaN", tmjWith(R"({"type":"group","opacity":NaN})"),
                "line 3: the JSON is malformed: NaN");
        addCase("null for NaN", tmjWith(R"({"type":"group","offsetx":null})"),
                "line 3: \"offsetx\" is \"null\"");
        addCase("NaN point", withObject("<object><polygon points='0,0 nan,1 2,2'/></object>"),
                "line 3: point 2 is \"nan,1\"");
        addCase("decimal comma", withObject("<object x='1,5'/>"),
                "line 3: \"x\" is \"1,5\"; it must be a number, with a point");
        addCase("not a list", tmjWith(R"({"type":"group","layers":7})"),
                "line 3: \"layers\" is \"7\"; it must be an array");
        addCase("terrain",
                tmxWith("<tileset firstgid='9'><wangsets><wangset name='S'><wangtile tileid='0' "
                        "wangid='1,0,0,0,0,0,0,0'/></wangset></wangsets></tileset>"),
                "line 3: terrain 1 is not in the set \"S\"");
    }

    static void addCellCases()
    {
        const std::string zlib = "encoding='base64' compression='zlib'";
        addCase("too few", withData("encoding='csv'", "1,1,1"),
                "line 3: layer \"L\": the data has 3 cells, but should have 2 × 2 = 4");
        addCase("too many", tmjWith(R"({"type":"tilelayer","name":"L","data":[1,1,1,1,1]})"),
                "line 3: layer \"L\": the data has 5 cells");
        addCase("too few elements", withData("", "<tile gid='1'/>"),
                "line 3: layer \"L\": the data has 1 cells");
        addCase("not a number", withData("encoding='csv'", "\n1,1,\n1,x"),
                "line 5: layer \"L\", cell (1, 1): \"x\" is not a tile number");
        addCase("past 32 bits", withData("encoding='csv'", "4294967296,1,1,1"),
                "line 3: layer \"L\", cell (0, 0): \"4294967296\"");
        addCase("negative", tmjWith(R"({"type":"tilelayer","data":[1,1,1,-1]})"),
                "line 3: an entry is \"-1\"");
        addCase("in no tileset",
                replaced(withData("encoding='csv'", "0,0,2,5"), "firstgid='1'", "firstgid='5'"),
                "line 3: layer \"L\", cell (0, 1): tile 2 is in none");
        addCase("not Base64", withData("encoding='base64'", "AA*A"),
                "line 3: layer \"L\": the cell data is not valid Base64");
        addCase("compression", withData("encoding='base64' compression='lzma'", ""),
                "line 3: \"compression\" is \"lzma\"");
        addCase("damaged zlib", withData(zlib, (zeros(16).chopped(1) + 'x').toBase64().toStdString()),
                "line 3: layer \"L\": the compressed cell data is damaged");
        addCase("cut zlib", withData(zlib, zeros(16).chopped(3).toBase64().toStdString()),
                "line 3: layer \"L\": the compressed cell data is damaged");
        addCase("damaged zstd", withData("encoding='base64' compression='zstd'", "KLUv/SAQ"),
                "line 3: layer \"L\": the compressed cell data is damaged");
        addCase("short zlib", withData(zlib, zeros(12).toBase64().toStdString()),
                "line 3: layer \"L\": the data has 3 cells");
    }

    static void addLimitCases()
    {
        addCase("over-long zlib",
                withData("encoding='base64' compression='zlib'", zeros(1 << 20).toBase64().toStdString()),
                "line 3: layer \"L\": the cell data unpacks past the size of the layer; the limit is 2 × 2");
        addCase("cells", tmxWith("<layer width='16385' height='16384'><data/></layer>"),
                "line 3: the map has 268451840 cells or more; the limit is 268435456");
        addCase("cells over all layers",
                replaced(withData("encoding='csv'", "not decoded"), "</layer>",
                         "</layer><layer width='16384' height='16384'/>"),
                "line 3: the map has 268435460 cells or more; the limit is");
        addCase("wide map", replaced(tmxWith(""), " width='2'", " width='2000000000'"),
                "line 1: the cells reach too far from the origin; the limit is ±4194304 px");
        addCase("far chunk",
                withData("encoding='csv'", "<chunk x='-262145' y='0' width='1' height='1'>1</chunk>"),
                "line 3: the cells reach too far from the origin; the limit is");
        addCase("far object", withObject("<object y='4194305'/>"),
                "line 3: \"y\" is \"4194305\"; the limit is ±4194304 px");
        addCase("points", withObject("<object><polygon points='" + repeated("1,1 ", 65537) + "'/></object>"),
                "the shape has too many points; the limit is 65536");
        addCase("deep XML", tmxWith(repeated("<group>", 5000) + repeated("</group>", 5000)),
                "nested too deeply; the limit is 256");
        addCase("deep JSON", tmjWith(repeated("[", 5000) + repeated("]", 5000)),
                "nested too deeply; the limit is 256");
    }

private slots:
    void theMessageNamesFilePlaceAndCause_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QByteArray>("message");
        addSyntaxCases();
        addValueCases();
        addCellCases();
        addLimitCases();
    }
    void theMessageNamesFilePlaceAndCause()
    {
        QFETCH(QByteArray, content);
        QFETCH(QByteArray, message);
        m_folder.write("bad.tmx", content.toStdString());
        const std::string error = m_folder.errorOf("bad.tmx");
        VERIFY_CONTAINS(error, "/bad.tmx: line ");
        VERIFY_CONTAINS(error, message.data());
    }

    void filesThatReferToThemselves()
    {
        m_folder.write("self.tx", "<template>\n<object template='self.tx'/></template>");
        m_folder.write("bad.tmx", withObject("<object template='self.tx'/>"));
        VERIFY_CONTAINS(m_folder.errorOf("bad.tmx"),
                        "self.tx: line 2: \"template\" is \"self.tx\"; a template may not refer to itself");
        m_folder.write("self.tsx", "<tileset source='self.tsx'/>");
        m_folder.write("bad.tmx", replaced(tmxWith(""), "blocks.tsx", "self.tsx"));
        VERIFY_CONTAINS(
            m_folder.errorOf("bad.tmx"),
            "self.tsx: line 1: \"source\" is \"self.tsx\"; a tileset file may not refer to itself");
        m_folder.write("bad.tmx", replaced(tmxWith(""), "blocks.tsx", "bad.tmx"));
        VERIFY_CONTAINS(m_folder.errorOf("bad.tmx"), "this is a Tiled map, not a tileset");
    }

    void thingsThatAreNotOrdinaryFiles()
    {
        VERIFY_CONTAINS(m_folder.errorOf("."), "this is a folder");
        VERIFY_CONTAINS(m_folder.errorOf("absent.tmx"), "absent.tmx: there is no such file");
#ifdef Q_OS_UNIX
        QCOMPARE(mkfifo(m_folder.path("pipe").c_str(), S_IRWXU), 0);
        VERIFY_CONTAINS(m_folder.errorOf("pipe"), "pipe: this is not an ordinary file");
        m_folder.write("bad.tmx", replaced(tmxWith(""), "blocks.tsx", "pipe"));
        VERIFY_CONTAINS(m_folder.errorOf("bad.tmx"), "pipe: this is not an ordinary file");
        m_folder.write("bad.tmx", tmxWith("<imagelayer><image source='pipe'/></imagelayer>"));
        QCOMPARE(m_folder.errorOf("bad.tmx"), "no error");
#endif
        std::filesystem::resize_file(m_folder.write("huge.tmx", ""), (std::uintmax_t{1} << 31) + 1);
        VERIFY_CONTAINS(m_folder.errorOf("huge.tmx"), "the limit is 2 GiB");
    }

private:
    FormatsFolder m_folder;
};

TILEWELD_TEST(BadFileTest)
#include "BadFileTest.moc"
