package org.corehours.people;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EraserTest {
    private static Eraser eraser(String netid, Set<String> fullNames, String shortName, String... others) {
        return new Eraser(new Traces(
                netid,
                "X",
                Set.of(netid),
                fullNames,
                Set.of(shortName),
                Set.of("a.oneill@example.edu"),
                Set.of(others),
                false,
                0,
                Set.of()));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        Ada O'Neill (ada), ada's jobs and /home/ada.   | X (X), X's jobs and /home/X.
        <A.ONeill@example.edu> is A.   O'Neill         | <X> is X
            adam, pi_ada, ada-lab, ada.b, ada@other.org    | adam, pi_ada, ada-lab, ada.b, ada@other.org
            sbatch --ada=4G                                | sbatch --ada=4G
        ba.oneill@example.edu, a.oneill@example.edu.au | ba.oneill@example.edu, a.oneill@example.edu.au
        Ada King, Ada O'Neill Ruiz and Ada O'Neills    | Ada King, Ada O'Neill Ruiz and Ada O'Neills
        """)
    void replacesOnlyThePerson(String text, String expected) {
        assertThat(eraser("ada", Set.of("Ada O'Neill"), "A. O'Neill", "Ada King", "Ada O'Neill Ruiz")
                        .inText(text))
                .isEqualTo(expected);
    }

    @Test
    void aPageKeepsItsMarkup() {
        assertThat(eraser("table", Set.of("Ada O'Neill"), "A. O'Neill")
                        .inText("<style>table {}</style><table><td>Ada\nO&#39;Neill, table</td></table>", true, true))
                .isEqualTo("<style>table {}</style><table><td>X, X</td></table>");
    }

    @Test
    void aNamesakeKeepsTheNameWhereTheNetIdIsAbsent() {
        Eraser eraser = eraser("ww1", Set.of("Wei Wang"), "Wei Wang", "Wei Wang");
        assertThat(eraser.inText("Wei Wang (ww2)")).isEqualTo("Wei Wang (ww2)");
        assertThat(eraser.inText("Wei Wang (ww1)")).isEqualTo("X (X)");
    }

    @Test
    void aShortNameStandsForTheFullNameIfThatIsNotKnown() {
        assertThat(eraser("gy", Set.of(), "G. Yılmazer", "Gül Yılmazer")
                        .inText("Gözde Su Yılmazer, G. Yılmazer, Gül Yılmazer"))
                .isEqualTo("X, X, Gül Yılmazer");
    }
}
