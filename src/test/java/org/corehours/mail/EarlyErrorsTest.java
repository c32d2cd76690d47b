package org.corehours.mail;

import static org.assertj.core.api.Assertions.assertThat;

import org.corehours.testing.WithDailySite;
import org.junit.jupiter.api.Test;

/** A mistake that only the delivery would meet must stop a command before it stores anything. */
class EarlyErrorsTest extends WithDailySite {

    @Test
    void aCaFileThatIsMissingClosesNoBill() {
        centre.site.set("mail.tls", "starttls").set("mail.ca-file", "missing.pem");

        assertThat(close("11-02", "--email").expect(2).err()).contains("missing.pem");
        assertThat(files.file("archive/bills")).doesNotExist();
    }

    @Test
    void aBrokenTemplateChangesNoState() {
        files.write("own/user.txt", "{{#open}}");
        centre.site.set("mail.templates", "own");

        assertThat(watch("11-02").expect(2).err()).contains("user.txt");
        assertThat(files.file("state")).doesNotExist();
    }
}
