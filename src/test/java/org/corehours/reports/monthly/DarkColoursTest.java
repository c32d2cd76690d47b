package org.corehours.reports.monthly;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.corehours.mail.TemplateFiles;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Outlook follows the media query for dark colours, but cannot select an element by a part of its style. */
class DarkColoursTest {
    @ParameterizedTest
    @CsvSource({
        "bgcolor=\"#ffffff, page",
        "#eef1f5, panel",
        "#fff8eb, note",
        "#fdecea, alarm",
        "#e6ecf3, track",
        "#2f6fb3, bar",
        "color:#55626f, muted",
        "color:#17375e, title",
        "#e1e6ec, rule"
    })
    void everyElementWithALightColourHasTheClassOfItsDarkOne(String colour, String name) {
        assertThat(TemplateFiles.builtIn("top.html")).containsPattern("(?m)^ *\\." + name + "[,{]");
        assertThat(TemplateFiles.ALL.stream()
                        .filter(file -> !file.startsWith("centre"))
                        .flatMap(file -> Pattern.compile("<\\w+ [^<>]*>")
                                .matcher(TemplateFiles.builtIn(file))
                                .results())
                        .map(MatchResult::group)
                        .filter(tag -> tag.contains(colour)))
                .isNotEmpty()
                .allSatisfy(tag -> assertThat(tag).containsPattern("class=\"[^\"]*\\b" + name + "\\b"));
    }
}
