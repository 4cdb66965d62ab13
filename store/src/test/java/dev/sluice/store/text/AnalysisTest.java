package dev.sluice.store.text;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class AnalysisTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            connection      | The servers were connected at last.
            Vertrag         | Die Verträge wurden von uns unterschrieben.
            Häusern         | Häuser
            strasse         | Das ist die Straße.
            canción         | Las canciones de la radio.
            cancion         | Las canciones de la radio.
            cheval          | Les chevaux sont dans le pré.
            книга           | Мы говорили о новых книгах.
            елка            | Это была ёлка.
            договір         | Що це за договір і де його текст?
            كتاب            | قرأت الكتاب في المدرسة
            مدرسة           | ذهب الطالب بالمدرسة
            άνθρωπος        | Τα δικαιώματα των ανθρώπων.
            ΟΔΟΣ            | Αυτή είναι η οδός.
            kitap           | Bu kitapları çok seviyorum.
            ev              | Onlar evlerde yaşıyor.
            istanbul        | İSTANBUL'da bir gün
            लड़का            | लड़कों ने खेल खेला
            โรงเรียน         | ฉันไปโรงเรียนทุกวัน
            truong hoc      | Tôi đi đến trường học của tôi.
            książka         | Nie ma tej książki na stole.
            数据库          | 这是一个分布式数据库系统
            猫              | 我家的猫很可爱
            東京            | 私は東京に住んでいます
            サーバー        | ｻｰﾊﾞｰを再起動する
            학교            | 나는 학교에서 공부했다
            postgresql      | 使用PostgreSQL数据库
            pg_dump         | Run pg_dump(1) first.
            wal size        | Raise max_wal_size.
            read.table      | Call utils::read.table() here.
            """)
    void aQuestionFindsOtherFormsOfItsWords(String question, String text) {
        assertThat(missing(question, text))
                .as("only an exact spelling may be missed")
                .allMatch(keyword -> keyword.weight() < 0.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pg_dump    | A dump made by pg_restore.
            read.table | You can read the table.
            C++        | It is written in C.
            news       | This is the new one, and it is here.
            bàn        | Tôi là bạn của anh.
            数据库     | 库里的据点有数
            """)
    void aNearMissDoesNotMatchInFull(String question, String text) {
        assertThat(missing(question, text)).isNotEmpty();
    }

    @Test
    void questionWordsAreCommonButAcronymsAreNot() {
        assertThat(Analysis.keywords("What does the WHO say when people die?"))
                .filteredOn(keyword -> !keyword.common())
                .extracting(Keyword::text)
                .containsExactly("who", "say", "people", "die");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            true  | Who founded the café in São Paulo?
            true  | max_wal_size default
            false | Wie viele Punkte gab die Verteidigung ab?
            false | ¿Cuántos puntos cedió la defensa?
            false | Savunma kaç sayı bıraktı?
            false | Сколько очков уступила защита?
            false | 黑豹队的防守丢了多少分？
            """)
    void englishIsToldFromOtherLanguages(boolean english, String text) {
        assertThat(Analysis.isEnglish(text)).isEqualTo(english);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3})
    void anyTextHasShortTermsAndFindsItself(int seed) {
        Random random = new Random(seed);
        for (int round = 0; round < 300; round++) {
            StringBuilder text = new StringBuilder();
            for (int word = 0; word < 6; word++) {
                int block =
                        random.nextInt(List.of(0x80, 0x1000, 0x10000, 0x21000).get(random.nextInt(4)));
                random.ints(random.nextInt(random.nextBoolean() ? 8 : 300), block, block + 40)
                        .forEach(text::appendCodePoint);
                text.append(' ');
            }
            assertThat(missing(text.toString(), text.toString())).isEmpty();
            assertThat(terms(text.toString())).allMatch(term -> term.length() < 250);
        }
    }

    private static List<Keyword> missing(String question, String text) {
        Set<String> terms = terms(text);

        return Analysis.keywords(question).stream()
                .filter(keyword -> Collections.disjoint(keyword.terms(), terms))
                .toList();
    }

    private static Set<String> terms(String text) {
        return Analysis.terms(text).stream().flatMap(List::stream).collect(Collectors.toSet());
    }
}
