package org.corehours.reports.centre;

import java.util.List;
import java.util.Map;
import org.corehours.testing.Site;

/** Reads what a centre run left in a site's {@code --out}. */
final class CentrePages {
    private CentrePages() {}

    /** The page's words, without its charts. */
    static String prose(Site site) {
        return site.read("out/centre.html")
                .replaceAll("(?s)<style>.*?</style>|<svg.*?</svg>|<[^>]*>", "")
                .replace("&nbsp;", " ")
                .replaceAll("\\s+", " ");
    }

    static List<String> lines(Site site, String file) {
        return site.read("out/" + file).lines().skip(1).toList();
    }

    static long sum(List<Map<String, String>> rows, String column) {
        return rows.stream()
                .map(row -> row.get(column))
                .filter(cell -> !cell.isEmpty())
                .mapToLong(Long::parseLong)
                .sum();
    }
}
