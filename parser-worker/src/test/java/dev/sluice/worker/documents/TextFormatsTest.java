package dev.sluice.worker.documents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sluice.core.parsing.Block;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextFormatsTest extends ReadingFixture {
    private static final List<Block> PRICES = List.of(
            new Block.Table(), row("sku", "price", "city"), row("A-1", "3,50", "Köln"), row("A-2", "", "São Paulo"));

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            windows-1252 | Die Bevölkerung größerer Städte wächst, während Dörfer schrumpfen. Für Köln gilt das ebenso.
            windows-1251 | Население больших городов растёт, а деревни пустеют. Это верно и для нашей области.
            GBK          | 大城市的人口不断增长，而乡村的人口正在减少。我们所在的地区也是如此。
            Shift_JIS    | 大都市の人口は増え続けていますが、村の人口は減っています。私たちの地域も同じです。
            """)
    void aParagraphIsTheSameInEveryEncoding(String legacy, String paragraph) throws IOException {
        for (String charset : List.of("UTF-8", "UTF-16", "x-UTF-16LE-BOM", legacy)) {
            assertThat(read("a.txt", paragraph.getBytes(charset))).as(charset).containsExactly(text(paragraph));
            assertThat(textOf(read("a.txt", (paragraph + "\r\n").repeat(200).getBytes(charset))))
                    .as(charset)
                    .startsWith(paragraph);
        }
    }

    @Test
    void aTableThatRepeatsItselfKeepsItsLetters() throws IOException {
        byte[] csv = "1,Москва,доставлено покупателю\n".repeat(3000).getBytes("windows-1251");
        assertThat(read("a.csv", csv)).endsWith(row("1", "Москва", "доставлено покупателю"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void theFirstAccentMayComeLate(String charset) throws IOException {
        String log = "nothing to report\n".repeat(100_000) + "Grüße aus Köln und München";
        assertThat(textOf(read("a.log", log.getBytes(charset)))).endsWith("Grüße aus Köln und München");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void blankLinesDivideParagraphsWithAnyLineEnd(String end) throws IOException {
        assertThat(read("a.txt", "\ufeffOne\nline more\n \n\n\u001b[32mTwo\u001b[0m\n".replace("\n", end)))
                .containsExactly(text("One\nline more"), text("Two"));
    }

    @Test
    void underlinedLinesAreHeadingsInProseOnly() throws IOException {
        String text = "Guide\n=====\n\nHello.\n\nSetup\n-----\n";
        assertThat(read("a.txt", text))
                .containsExactly(new Block.Heading(1, "Guide"), text("Hello."), new Block.Heading(2, "Setup"));
        assertThat(read("a.py", "# A comment\n\nimport os\n")).containsExactly(text("# A comment"), text("import os"));
        assertThat(reading.title()).isEqualTo("a.py");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void noCharacterOfALongTextIsLost(int seed) throws IOException {
        Random random = new Random(seed);
        List<String> separators = List.of("", " ", ". ", "\n").subList(0, seed);
        StringBuilder text = new StringBuilder();
        while (text.length() < 300_000) {
            text.append(List.of("word", "字", "😀", "ß").get(random.nextInt(4)))
                    .append(separators.get(random.nextInt(seed)));
        }
        assertThat(textOf(read("a.txt", text.toString())).replaceAll("\\s", ""))
                .isEqualTo(text.toString().replaceAll("\\s", ""));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "ab"})
    void thousandsOfChineseCharactersWithoutASpaceAreReadWhole(String start) throws IOException {
        String line = start + "大城市的人口不断增长".repeat(500);
        assertThat(read("a.txt", line)).containsExactly(text(line));
    }

    @Test
    void fiveMegabytesEndInTheirMarker() throws IOException {
        assertThat(textOf(read("a.txt", "Some words to fill a line. ".repeat(200_000) + "MARKER-7")))
                .endsWith("MARKER-7");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sku,price,city\nA-1,\"3,50\",Köln\nA-2,,São Paulo\n",
                "sku;price;city\r\nA-1;3,50;Köln\r\n;;\r\n\r\nA-2;;São Paulo",
                "sku\tprice\tcity\t\nA-1\t3,50\tKöln\t\nA-2\t\tSão Paulo\t\n",
                "sku | price | city\nA-1 | 3,50 | Köln\nA-2 | | São Paulo\n",
                "\ufeffsep=;\nsku;price;city\n\"A-1\";\"3,50\";\"Köln\"\nA-2;;São Paulo\n"
            })
    void aTableIsTheSameWithEverySeparator(String csv) throws IOException {
        assertThat(read("a.csv", csv)).isEqualTo(PRICES);
    }

    @Test
    void aTableIsFoundWithoutItsExtensionButALogIsNone() throws IOException {
        assertThat(read("export.txt", "sku\tcity\n" + "A-1\tOslo\n".repeat(9))).contains(row("A-1", "Oslo"));
        assertThat(read("server", "2024-03-01 09:30:00,123 started, ok\n".repeat(9)))
                .hasOnlyElementsOfType(Block.Text.class);
    }

    @Test
    void aStrayQuoteLosesNothing() throws IOException {
        assertThat(textOf(read("a.csv", "a,b\n5\" disk,1\n\"open,2\nlast,3\n"))).contains("5\" disk", "open", "last,3");
    }

    @Test
    void aPageGivesItsStructureAndNoScriptsOrStyles() throws IOException {
        assertThat(read("a.html", """
                <html><head><title>Shop</title><style>p { color: red }</style><script src="a.js"/></head><body>
                <table><tr><td><h1>Prices<a href="#p">¶</a></h1><p>One <b>bold</b>
                word.<script>hidden()</script></p><pre>a
                  b</pre>
                <table><tr><th>city<th>sku<tr><td rowspan=2>Oslo<td>A-1<tr><td>A-2</table></table>
                """))
                .containsExactly(
                        new Block.Heading(1, "Prices"),
                        text("One bold word."),
                        text("a\n  b"),
                        new Block.Table(),
                        new Block.Row(List.of("city", "sku"), true),
                        row("Oslo", "A-1"),
                        row("Oslo", "A-2"));
        assertThat(reading.title()).isEqualTo("Shop");
    }

    @Test
    void aPageMayBeginWithALongScript() throws IOException {
        String page = "<html><script>" + "var a = 1;\n".repeat(9000) + "</script><p>Население больших городов растёт";
        assertThat(read("a.html", page.getBytes("windows-1251")))
                .containsExactly(text("Население больших городов растёт"));
    }

    @Test
    void aPageTooLargeToHoldIsReadInOrder() throws IOException {
        StringBuilder page = new StringBuilder("<html><title>Large</title><body>");
        List<Block> expected = new ArrayList<>();
        for (int section = 0; section < 30; section++) {
            page.append("<div>Part ").append(section).append("<table>");
            expected.addAll(List.of(text("Part " + section), new Block.Table()));
            for (int number = 0; number < 700; number++) {
                page.append("<tr><td>").append(number).append("<td><i>in</i> ").append(section);
                expected.add(row(String.valueOf(number), "in " + section));
            }
            page.append("</table>End</div>");
            expected.add(text("End"));
        }
        assertThat(read("a.html", page.toString())).isEqualTo(expected);
        assertThat(reading.title()).isEqualTo("Large");
    }

    @Test
    void markdownKeepsWhatOnlyLooksLikeATag() throws IOException {
        assertThat(
                        read(
                                "a.md",
                                "---\ntitle: Notes\n---\n## Types\nUse a List<String>, no <script> and *this*.\n\n<style>p{}</style>\n"))
                .containsExactly(
                        new Block.Heading(2, "Types"),
                        text("Use a List<String>, no <script> and this."),
                        text("title: Notes"));
        assertThat(reading.title()).isEqualTo("Notes");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\"shop\":{\"items\":[{\"city\":\"K\\u00f6ln\",\"sizes\":[1,2]},{\"city\":\"Oslo\"}]}}",
                "{ \"shop\": {\r\n \"items\": [\r\n { \"city\": \"Köln\", \"sizes\": [ 1, 2 ] },\r\n { \"city\": \"Oslo\" },\r\n ] } }"
            })
    void jsonIsTheSameHoweverItIsWritten(String json) throws IOException {
        assertThat(read("a.json", json))
                .containsExactly(text("shop.items.city: Köln\nshop.items.sizes: 1, 2"), text("shop.items.city: Oslo"));
    }

    @Test
    void xmlGivesNamesAttributesAndWholeSentences() throws IOException {
        assertThat(textOf(read("a.xml", "<shop><item sku='A-1'><note>A <b>good</b> one</note></item></shop>")))
                .isEqualTo("item sku: A-1\nnote: A good one");
    }

    @Test
    void xmlLoadsNothingFromOutside() throws IOException {
        Path other = Files.writeString(folder.resolve("other"), "private");
        String xml = "<?xml version='1.0'?><!DOCTYPE a [<!ENTITY e SYSTEM '" + other.toUri() + "'>]><a>seen &e;</a>";
        assertThat(textOf(read("a.xml", xml))).contains("seen").doesNotContain("private");
    }

    @Test
    void brokenJsonAndXmlAreReadAsTheyStand() throws IOException {
        assertThat(read("a.json", "{\"a\": [1, ")).containsExactly(text("{\"a\": [1,"));
        assertThat(read("a.xml", "<a>one & two")).containsExactly(text("<a>one & two"));
    }
}
