package dev.basalt.engine.function.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.basalt.engine.vector.Slice;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Holds the three matchers against each other. */
class RegexTest {
    @Test
    void allMatchersFindTheSame() {
        RandomExpressions random = new RandomExpressions(Long.getLong("basalt.test.seed", 7));
        int backtracked = 0;
        int bySafeRe = 0;
        for (int round = 0; round < 3000; round++) {
            String expression = (round % 7 < 2 ? ".*" : "")
                    + random.expression()
                    + (round % 10 == 0 ? "\\B" : "")
                    + (round % 6 == 0 ? ".*" : "");
            String options = random.options();
            RegexParser.Parsed parsed = RegexParser.parse(expression, options, false);
            Regex regex = new Regex(expression, options, false);
            Automaton pike = new PikeVm(parsed.tree(), parsed.groups());
            SafeReAutomaton safeRe = SafeReAutomaton.canRun(parsed.tree()) ? new SafeReAutomaton(parsed.tree()) : null;
            backtracked += Backtracker.of(parsed.tree(), parsed.groups()) == null ? 0 : 1;
            for (int i = 0; i < 12; i++) {
                Slice text = slice(random.text());
                Automaton chosen = safeRe != null && safeRe.canRunOn(text) ? safeRe : pike;
                bySafeRe += chosen == safeRe ? 1 : 0;
                assertThat(findings(pike, parsed.groups(), text))
                        .as("%s with options '%s' in '%s'", expression, options, text)
                        .isEqualTo(findings(regex, text))
                        .isEqualTo(findings(chosen, parsed.groups(), text));
            }
        }
        assertThat(backtracked).isGreaterThan(1500);
        assertThat(bySafeRe).isGreaterThan(20_000);
    }

    @Test
    void anAutomatonTakesOverWhereBacktrackingExplodes() {
        Slice text = slice("ab c " + "a".repeat(5000) + " c aab");
        for (String expression : List.of("(a|aa)+b|c", "(a|aa)+b\\b|c")) {
            RegexNode tree = RegexParser.parse(expression, "", false).tree();
            Backtracker backtracker = Backtracker.of(tree, 1);
            backtracker.reset(text);
            assertThat(backtracker.search(4)).isEqualTo(Backtracker.Verdict.UNKNOWN);
            assertThat(findings(new Regex(expression, "", false), text))
                    .containsExactly(
                            true, false, "0:2", "0:1", "3:4", "-1:-1", "5006:5007", "-1:-1", "5008:5011", "5009:5010");
        }
    }

    private static List<Object> findings(Automaton matcher, int groups, Slice text) {
        List<Object> found = new ArrayList<>(List.of(matcher.occursIn(text), matcher.matchesAllOf(text)));
        for (matcher.reset(text); matcher.find(); ) {
            IntStream.rangeClosed(0, groups)
                    .forEach(group -> found.add(matcher.start(group) + ":" + matcher.end(group)));
        }
        return found;
    }

    private static List<Object> findings(Regex regex, Slice text) {
        List<Object> found = new ArrayList<>(List.of(regex.occursIn(text), regex.matchesAllOf(text)));
        for (regex.reset(text); regex.find(); ) {
            IntStream.rangeClosed(0, regex.groupCount())
                    .forEach(group -> found.add(regex.start(group) + ":" + regex.end(group)));
        }
        return found;
    }

    private static Slice slice(String text) {
        byte[] padded = ("a" + text + "a").getBytes(UTF_8);
        return new Slice().wrap(padded, 1, padded.length - 2);
    }
}
