package org.corehours.report.view;

import org.apache.commons.lang3.StringUtils;
import org.corehours.text.Numbers;

/** A bar as two table cells for HTML, and as characters for text. */
record Bar(int length) {

    static Bar of(double part, double whole) {
        return new Bar(Numbers.barLength(part, whole));
    }

    int rest() {
        return 100 - length;
    }

    String drawn() {
        return "#".repeat((length + 4) / 5);
    }

    String gauge() {
        return "[" + StringUtils.rightPad(drawn(), 20, '.') + "]";
    }
}
