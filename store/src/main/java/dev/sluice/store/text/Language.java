package dev.sluice.store.text;

import static com.ibm.icu.lang.UScript.ARABIC;
import static com.ibm.icu.lang.UScript.CYRILLIC;
import static com.ibm.icu.lang.UScript.DEVANAGARI;
import static com.ibm.icu.lang.UScript.LATIN;

import com.ibm.icu.lang.UScript;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.CharArraySet;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.ar.ArabicAnalyzer;
import org.apache.lucene.analysis.ar.ArabicNormalizationFilter;
import org.apache.lucene.analysis.ar.ArabicStemFilter;
import org.apache.lucene.analysis.bg.BulgarianAnalyzer;
import org.apache.lucene.analysis.bg.BulgarianStemFilter;
import org.apache.lucene.analysis.bn.BengaliAnalyzer;
import org.apache.lucene.analysis.bn.BengaliNormalizationFilter;
import org.apache.lucene.analysis.bn.BengaliStemFilter;
import org.apache.lucene.analysis.core.KeywordTokenizer;
import org.apache.lucene.analysis.cz.CzechAnalyzer;
import org.apache.lucene.analysis.cz.CzechStemFilter;
import org.apache.lucene.analysis.da.DanishAnalyzer;
import org.apache.lucene.analysis.de.GermanAnalyzer;
import org.apache.lucene.analysis.el.GreekAnalyzer;
import org.apache.lucene.analysis.el.GreekLowerCaseFilter;
import org.apache.lucene.analysis.el.GreekStemFilter;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.es.SpanishAnalyzer;
import org.apache.lucene.analysis.es.SpanishLightStemFilter;
import org.apache.lucene.analysis.fa.PersianAnalyzer;
import org.apache.lucene.analysis.fa.PersianNormalizationFilter;
import org.apache.lucene.analysis.fa.PersianStemFilter;
import org.apache.lucene.analysis.fi.FinnishAnalyzer;
import org.apache.lucene.analysis.fr.FrenchAnalyzer;
import org.apache.lucene.analysis.hi.HindiAnalyzer;
import org.apache.lucene.analysis.hi.HindiNormalizationFilter;
import org.apache.lucene.analysis.hi.HindiStemFilter;
import org.apache.lucene.analysis.hu.HungarianAnalyzer;
import org.apache.lucene.analysis.icu.ICUFoldingFilter;
import org.apache.lucene.analysis.id.IndonesianStemFilter;
import org.apache.lucene.analysis.in.IndicNormalizationFilter;
import org.apache.lucene.analysis.it.ItalianAnalyzer;
import org.apache.lucene.analysis.miscellaneous.TruncateTokenFilter;
import org.apache.lucene.analysis.nl.DutchAnalyzer;
import org.apache.lucene.analysis.no.NorwegianAnalyzer;
import org.apache.lucene.analysis.pt.PortugueseAnalyzer;
import org.apache.lucene.analysis.ro.RomanianAnalyzer;
import org.apache.lucene.analysis.ro.RomanianNormalizationFilter;
import org.apache.lucene.analysis.ru.RussianAnalyzer;
import org.apache.lucene.analysis.snowball.SnowballFilter;
import org.apache.lucene.analysis.sv.SwedishAnalyzer;
import org.apache.lucene.analysis.ta.TamilAnalyzer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tr.TurkishAnalyzer;
import org.tartarus.snowball.SnowballStemmer;
import org.tartarus.snowball.ext.ArabicStemmer;
import org.tartarus.snowball.ext.DanishStemmer;
import org.tartarus.snowball.ext.DutchStemmer;
import org.tartarus.snowball.ext.EnglishStemmer;
import org.tartarus.snowball.ext.FinnishStemmer;
import org.tartarus.snowball.ext.FrenchStemmer;
import org.tartarus.snowball.ext.GermanStemmer;
import org.tartarus.snowball.ext.HungarianStemmer;
import org.tartarus.snowball.ext.ItalianStemmer;
import org.tartarus.snowball.ext.NorwegianStemmer;
import org.tartarus.snowball.ext.PortugueseStemmer;
import org.tartarus.snowball.ext.RomanianStemmer;
import org.tartarus.snowball.ext.RussianStemmer;
import org.tartarus.snowball.ext.SpanishStemmer;
import org.tartarus.snowball.ext.SwedishStemmer;
import org.tartarus.snowball.ext.TamilStemmer;
import org.tartarus.snowball.ext.TurkishStemmer;

/// The languages whose inflections are undone, each with its script, its commonest words and its stemmers. A term
/// begins with its language's code, so that one language's stems never match another's words.
enum Language {
    ENGLISH("en", LATIN, EnglishAnalyzer.getDefaultStopSet(), snowball(EnglishStemmer::new)),
    GERMAN("de", LATIN, GermanAnalyzer.getDefaultStopSet(), snowball(GermanStemmer::new)),
    SPANISH(
            "es",
            LATIN,
            SpanishAnalyzer.getDefaultStopSet(),
            snowball(SpanishStemmer::new),
            SpanishLightStemFilter::new),
    FRENCH("fr", LATIN, FrenchAnalyzer.getDefaultStopSet(), snowball(FrenchStemmer::new)),
    ITALIAN("it", LATIN, ItalianAnalyzer.getDefaultStopSet(), snowball(ItalianStemmer::new)),
    PORTUGUESE("pt", LATIN, PortugueseAnalyzer.getDefaultStopSet(), snowball(PortugueseStemmer::new)),
    DUTCH("nl", LATIN, DutchAnalyzer.getDefaultStopSet(), snowball(DutchStemmer::new)),
    SWEDISH("sv", LATIN, SwedishAnalyzer.getDefaultStopSet(), snowball(SwedishStemmer::new)),
    DANISH("da", LATIN, DanishAnalyzer.getDefaultStopSet(), snowball(DanishStemmer::new)),
    NORWEGIAN("no", LATIN, NorwegianAnalyzer.getDefaultStopSet(), snowball(NorwegianStemmer::new)),
    FINNISH("fi", LATIN, FinnishAnalyzer.getDefaultStopSet(), snowball(FinnishStemmer::new), Language::beginning),
    HUNGARIAN("hu", LATIN, HungarianAnalyzer.getDefaultStopSet(), snowball(HungarianStemmer::new)),
    ROMANIAN(
            "ro",
            LATIN,
            RomanianAnalyzer.getDefaultStopSet(),
            words -> snowball(RomanianStemmer::new).apply(new RomanianNormalizationFilter(words))),
    CZECH("cs", LATIN, CzechAnalyzer.getDefaultStopSet(), CzechStemFilter::new),
    POLISH(
            "pl",
            LATIN,
            words("się nie jest że na do jak czy oraz przez dla od po są być może który która które tym"),
            Language::beginning),
    TURKISH("tr", LATIN, TurkishAnalyzer.getDefaultStopSet(), snowball(TurkishStemmer::new), Language::beginning),
    INDONESIAN(
            "id",
            LATIN,
            words("yang dan di dengan untuk dari ini itu pada adalah tidak dalam akan apa atau ke"),
            IndonesianStemFilter::new),
    VIETNAMESE(
            "vi",
            LATIN,
            words("của và là có được các những một cho với không này đã để khi nào gì ở từ bởi đó"),
            words -> words),
    RUSSIAN("ru", CYRILLIC, RussianAnalyzer.getDefaultStopSet(), snowball(RussianStemmer::new)),
    UKRAINIAN(
            "uk",
            CYRILLIC,
            words("що це та не на як до від для або який яка які було є із його також якщо"),
            snowball(RussianStemmer::new),
            Language::beginning),
    BULGARIAN("bg", CYRILLIC, BulgarianAnalyzer.getDefaultStopSet(), BulgarianStemFilter::new),
    GREEK(
            "el",
            UScript.GREEK,
            GreekAnalyzer.getDefaultStopSet(),
            words -> new GreekStemFilter(new GreekLowerCaseFilter(words)),
            Language::beginning),
    STANDARD_ARABIC(
            "ar",
            ARABIC,
            ArabicAnalyzer.getDefaultStopSet(),
            words -> new ArabicStemFilter(new ArabicNormalizationFilter(words)),
            snowball(ArabicStemmer::new)),
    PERSIAN(
            "fa",
            ARABIC,
            PersianAnalyzer.getDefaultStopSet(),
            words -> new PersianStemFilter(new PersianNormalizationFilter(new ArabicNormalizationFilter(words)))),
    HINDI(
            "hi",
            DEVANAGARI,
            HindiAnalyzer.getDefaultStopSet(),
            words -> new HindiStemFilter(new HindiNormalizationFilter(new IndicNormalizationFilter(words)))),
    BENGALI(
            "bn",
            UScript.BENGALI,
            BengaliAnalyzer.getDefaultStopSet(),
            words -> new BengaliStemFilter(new BengaliNormalizationFilter(new IndicNormalizationFilter(words)))),
    TAMIL("ta", UScript.TAMIL, TamilAnalyzer.getDefaultStopSet(), snowball(TamilStemmer::new));

    /// Lucene's English list lacks the words that questions are made of.
    private static final CharArraySet MORE_ENGLISH = words("""
            what which who whom whose when where why how do does did done can could should would shall must has have had
            been being am were i me my we our you your he him his she her its them those from about than so also any
            some many much s t tell please""");

    final int script;
    private final String code;

    @SuppressWarnings("ImmutableEnumChecker") // Never changed.
    private final CharArraySet commonWords;

    @SuppressWarnings("ImmutableEnumChecker") // Thread-safe.
    private final List<Analyzer> stemmers = new ArrayList<>();

    @SafeVarargs
    Language(String code, int script, CharArraySet commonWords, UnaryOperator<TokenStream>... stemmers) {
        this.code = code;
        this.script = script;
        this.commonWords = commonWords;
        for (UnaryOperator<TokenStream> stemmer : stemmers) {
            this.stemmers.add(oneWordAnalyzer(stemmer, script));
        }
    }

    boolean isCommon(String word) {
        return commonWords.contains(word) || (this == ENGLISH && MORE_ENGLISH.contains(word));
    }

    /// The word's stem by each of the stemmers.
    List<String> terms(String word) {
        List<String> terms = new ArrayList<>();
        for (Analyzer stemmer : stemmers) {
            try (TokenStream stem = stemmer.tokenStream("", word)) {
                stem.reset();
                stem.incrementToken();
                terms.add(code + terms.size() + stem.getAttribute(CharTermAttribute.class));
                stem.end();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return List.copyOf(terms);
    }

    private static Analyzer oneWordAnalyzer(UnaryOperator<TokenStream> stemmer, int script) {
        return new Analyzer() {
            /// Accents go last, since stemmers look at them. The marks of Indian scripts are vowels, and stay.
            @Override
            protected TokenStreamComponents createComponents(String field) {
                Tokenizer word = new KeywordTokenizer();
                TokenStream stem = stemmer.apply(word);
                boolean fold = script == LATIN || script == UScript.GREEK;
                return new TokenStreamComponents(word, fold ? new ICUFoldingFilter(stem) : stem);
            }
        };
    }

    private static UnaryOperator<TokenStream> snowball(Supplier<SnowballStemmer> stemmer) {
        return words -> new SnowballFilter(words, stemmer.get());
    }

    /// Where endings pile up beyond a stemmer's rules, a word's first letters serve well as its stem.
    private static TokenStream beginning(TokenStream words) {
        return TruncateTokenFilter.truncateAfterCodePoints(words, 5);
    }

    private static CharArraySet words(String list) {
        return new CharArraySet(List.of(list.split("\\s+")), false);
    }
}
