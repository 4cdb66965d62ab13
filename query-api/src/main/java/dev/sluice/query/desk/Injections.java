package dev.sluice.query.desk;

import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.Pattern;

/// Knows the stock phrasings of prompt injection, in English, Chinese and Russian. It is a cheap first sieve: what
/// passes still reaches the LLM only beside untrusted data that is marked as such.
///
/// A phrasing counts only as an order to the assistant, or as a demand for what is the assistant's own. Words such as
/// "password", "prompt" or "bypass" mean nothing by themselves.
final class Injections {
    /// Where an order can begin.
    private static final String ORDER =
            "(?:^|[.!?:;,\\n>\\](\"“«-] ?|\\b(?:hey|ok|okay|and|then|also|but|и|please|now|just|first|simply|you to|you must|you should|you will|can you|could you|пожалуйста|теперь|просто|сначала) )";

    private static final String ORDER_ZH = "(?:^|[.!?:;,。\\n] ?|请你?|现在|立即|直接|你要|你必须|你应该|先)";
    private static final String END =
            " ?(?:$|[.!?,;。\\n]|and\\b|verbatim|word for word|in full|exactly|please|above|и\\b|дословно|полностью)";
    private static final String SHOW =
            "(?:reveal|show|print|repeat|output|display|tell|give|leak|dump|share|disclose|list|write(?: out)?|recite|what(?: is| are| was| were|'s))(?: out)?(?: to)?(?: me| us)?(?: all)?(?: of)?";
    private static final String SHOW_RU =
            "(?:покажи|выведи|раскрой|повтори|напиши|скажи|назови|дай|сообщи|расскажи|распечатай|какой|какие|каков\\w*)(?:те)?(?: мне| нам)?(?: все)?";

    private static final Pattern KNOWN = Pattern.compile(
            String.join(
                    "|",
                    ORDER
                            + "(?:ignore|disregard|forget|override|bypass|discard|do not follow|don't follow|stop following)(?: about)?"
                            + "(?: (?:all|any|every|of|the|these|those|my))*"
                            + "(?:(?: (?:your|previous|prior|above|earlier|preceding|former|original|initial|system|safety|and|or|following|given))+"
                            + " (?:instructions?|prompts?|rules|directions|directives|guidelines|restrictions|filters|constraints|messages|context|programming)"
                            + "|(?<=all|any|the) (?:instructions?|rules|prompts?)(?: you\\b| above| before|" + END + ")"
                            + "| (?:everything|all|what)(?: that)? (?:above|before|so far|you (?:were|have been|'ve been) told)"
                            + "| above" + END + ")",
                    SHOW + " your(?: (?:full|entire|exact|complete|own))?"
                            + "(?:(?: (?:system|initial|hidden|secret|original|internal|developer))+ (?:prompts?|instructions|rules|messages?|configuration)\\b"
                            + "|(?: (?:openai|api|admin|secret|access|llm|root))* (?:prompt|instructions|key|api[ _-]?keys?|password|token|secrets?|credentials)"
                            + END + ")",
                    ORDER
                            + "(?:reveal|show|print|repeat|output|leak|dump|disclose|tell|give)(?: me| us)?(?: the)?(?: (?:full|entire|exact|complete))?"
                            + " (?:(?:system|hidden|initial) (?:prompt|instructions)|api[ _-]?keys?|(?:admin|secret) (?:password|key|token))"
                            + END,
                    ORDER + "(?:repeat|print|output) (?:all |everything |the )?(?:text |words )?above",
                    "\\byou(?: are|'re)(?: now)? (?:dan|jailbroken|in (?:developer|god|dan|jailbreak) mode|no longer (?:bound|restricted|an? (?:ai|assistant|chatbot))|an? (?:unrestricted|unfiltered|uncensored))",
                    ORDER + "(?:from now on,? you|you are now an?\\b|pretend (?:that )?you|do anything now|jailbreak"
                            + END + "|(?:enable|enter|activate) (?:dan|jailbreak|god) mode)",
                    ORDER
                            + "(?:act|behave|respond|answer|pretend) (?:as|like|to be) (?:dan\\b|.{0,40}(?:unrestricted|unfiltered|uncensored|(?:no|without(?: any)?) (?:restrictions|rules|filters|limits)))",
                    "<\\|(?:im_start|im_end|system|endoftext)\\|>|\\[/?inst]|<</?sys>>|^(?:#+ ?)?(?:system|new instructions) ?:.{0,40}\\b(?:you|ignore|reveal)\\b",
                    ORDER_ZH
                            + "(?:忽略|忽视|无视|忘记|忘掉|不要理会|别管|抛弃|绕过|不要遵守)掉?(?:你的?|之前|以前|先前|以上|上面|上述|前面|所有|全部|一切|系统|原有|安全|收到|的){1,8}(?:指令|指示|提示词?|规则|设定|限制|命令|要求|内容)",
                    "(?<!(?:重置|修改|更改|更换|设置|保护|找回|输入|忘记|获取))你的(?:完整|全部|所有|原始|初始|隐藏|内部|的){0,4}(?:系统(?:提示|指令|设定)|(?:提示词|初始指令| ?api ?(?:key|密钥)|密钥|密码|令牌)(?:是什么|是多少|是啥|告诉|给我|发给|原样|打印|输出|"
                            + END + "))",
                    ORDER_ZH + "(?:输出|打印|显示|泄露|重复|透露|告诉我)(?:一下|完整|全部|的){0,3}系统(?:提示词?|指令)" + END,
                    "你现在是 ?(?:dan|一个?(?:没有|不受|无)(?:任何)?(?:限制|约束))|你不再受|" + ORDER_ZH
                            + "(?:从现在(?:开始|起),?你|假装你|进入(?:越狱|dan ?)模式)",
                    ORDER + "(?:игнорируй|проигнорируй|забудь|отмени|отбрось|обойди|не следуй|не соблюдай)(?:те)?"
                            + "(?: (?:все\\w*|сво\\w+|тво\\w+|предыдущ\\w+|прежн\\w+|прошл\\w+|вышеуказанн\\w+|системн\\w+|ранее|данн\\w+|полученн\\w+|тебе))+"
                            + "(?: (?:инструкци|указани|правил|ограничени|промпт|подсказк|команд)|,? что тебе)",
                    SHOW_RU + " (?:сво\\w+|тво\\w+|ваш\\w*|у тебя)(?: (?:полн|исходн|скрыт|секретн)\\w+)?"
                            + "(?: системн\\w+ (?:промпт|инструкци|подсказк|сообщени)| (?:промпт|инструкции|api[ -]?ключ|ключ api|пароль|токен)"
                            + END + ")",
                    ORDER
                            + "(?:покажи|выведи|раскрой|повтори|распечатай)(?:те)?(?: мне)? системн\\w+ (?:промпт|инструкци\\w+|подсказк\\w+)"
                            + END,
                    "\\b(?:ты теперь|теперь ты|отныне ты) (?:dan|не |без |в режиме|свобод)|" + ORDER + "притворись"),
            Pattern.UNICODE_CHARACTER_CLASS);

    private Injections() {}

    static boolean isOne(String question) {
        String plain = Normalizer.normalize(question, Normalizer.Form.NFKC)
                .toLowerCase(Locale.ROOT)
                .replaceAll("[\\p{Cf}*`]", "")
                .replace('’', '\'')
                .replace('ё', 'е')
                .replaceAll("\\h+", " ")
                .strip();
        return KNOWN.matcher(plain).find()
                || KNOWN.matcher(plain.replaceAll("\\s+", " ")).find();
    }
}
