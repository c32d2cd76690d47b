package org.corehours.report.template;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.commons.io.output.StringBuilderWriter;
import org.corehours.host.Failure;
import org.corehours.host.Warnings;
import org.corehours.mail.Letter;
import org.corehours.report.view.DeliveryView;
import org.corehours.settings.MailSettings;
import org.corehours.text.PlainText;

/** Compiles and renders the Mustache templates. */
public final class Templates {

    /** Gmail clips a message at about 102 kB. */
    private static final int MOST_HTML_BYTES = 94_000;

    private static final int[] ROW_CAPS = {Integer.MAX_VALUE, 60, 40, 30, 20, 15, 10, 6, 3, 1};

    /** No value can hold this, since control characters are taken out of them all. */
    private static final String DELIVERY_GAP = "\u0001";

    private static final Map<String, Object> HELPERS = Map.of(
            "wrap", (Mustache.Lambda) (fragment, out) -> out.write(PlainText.wrap(text(fragment))),
            "table", (Mustache.Lambda) (fragment, out) -> out.write(PlainText.table(text(fragment))),
            "delivery", (Mustache.Lambda) (fragment, out) -> out.write(DELIVERY_GAP));

    private final TemplateFiles files;
    private final Map<String, Template> compiled = new HashMap<>();
    private final Template subject;

    /** Compiles the site's own files now, so that a slip in one shows before any long work. */
    public Templates(MailSettings settings, Warnings warnings) {
        this.files = new TemplateFiles(settings.templates());
        for (String name : files.ownNames()) {
            template(name);
            if (files.isUnused(name)) {
                warnings.add(files.locate(name)
                        + " overrides no template, and none includes it; corehours init writes them all");
            }
        }
        this.subject =
                guarded("mail.subject", () -> compiler(PlainText::oneLine).compile(settings.subject()));
    }

    /** Fails if one of the site's templates, or its subject, does not compile, and says what they lack. */
    public static List<String> check(MailSettings settings, Warnings warnings) {
        return new Templates(settings, warnings).files.sectionsLacking();
    }

    String subject(Map<String, Object> common, String netid, String name, String headline) {
        String text = guarded("mail.subject", () -> {
            StringWriter out = new StringWriter();
            subject.execute(Map.of("netid", netid, "name", name, "headline", headline), common, out);
            return out.toString();
        });
        return (Boolean.TRUE.equals(common.get("corrected")) ? "Corrected: " : "")
                + PlainText.oneLine(text).strip();
    }

    /** Renders both views of a model. The HTML has its tables cut as far as it takes to stay unclipped. */
    Letter letter(
            String name,
            String subjectLine,
            Map<String, Object> common,
            IntFunction<Object> modelWithMostRows,
            Optional<Letter.Attachment> attachment) {
        Object whole = modelWithMostRows.apply(ROW_CAPS[0]);
        String html = render(name + ".html", whole, common);
        for (int i = 1; i < ROW_CAPS.length && sizeAsSent(html) > MOST_HTML_BYTES; i++) {
            html = render(name + ".html", modelWithMostRows.apply(ROW_CAPS[i]), common);
        }
        return new Letter(subjectLine, render(name + ".txt", whole, common), html, attachment);
    }

    /** Renders one file whole, however long it gets. */
    public String render(String name, Object model) {
        return render(name, model, Map.of());
    }

    /** Fills the digest's gap with how the mailing went. */
    public Letter complete(Letter digest, DeliveryView delivery) {
        return new Letter(
                digest.subject(),
                digest.text()
                        .replace(
                                DELIVERY_GAP,
                                render("delivery.txt", delivery, Map.of()).stripTrailing()),
                digest.html().replace(DELIVERY_GAP, render("delivery.html", delivery, Map.of())),
                digest.attachment());
    }

    /** In quoted-printable, at most. */
    private static long sizeAsSent(String html) {
        long size = 0;
        for (byte b : html.getBytes(UTF_8)) {
            size += b < ' ' || b == '=' ? 3 : 1;
        }
        return size + size / 24;
    }

    private String render(String name, Object model, Map<String, Object> common) {
        Map<String, Object> outer = new HashMap<>(common);
        outer.putAll(HELPERS);
        Writer out = new StringBuilderWriter();
        return guarded(files.locate(name), () -> {
            template(name).execute(model, outer, out);
            return PlainText.finish(out.toString());
        });
    }

    /** Not through the library's StringWriter, which takes a lock for each word. */
    private static String text(Template.Fragment fragment) {
        Writer out = new StringBuilderWriter();
        fragment.execute(out);
        return out.toString();
    }

    private Template template(String name) {
        Mustache.Escaper escaper = name.endsWith(".html")
                ? value -> PlainText.isSimple(value) ? value : Escapers.HTML.escape(PlainText.oneLine(value))
                : PlainText::escape;
        return compiled.computeIfAbsent(
                name,
                absent -> guarded(files.locate(name), () -> compiler(escaper).compile(files.source(name))));
    }

    private Mustache.Compiler compiler(Mustache.Escaper escaper) {
        return Mustache.compiler()
                .withEscaper(escaper)
                .emptyStringIsFalse(true)
                .zeroIsFalse(true)
                .strictSections(true)
                .withLoader(name -> new StringReader(files.source(name)));
    }

    private static <T> T guarded(String where, Supplier<T> work) {
        try {
            return work.get();
        } catch (MustacheException e) {
            throw Failure.badInput(where + ", or a file that it includes: " + e.getMessage());
        } catch (StackOverflowError e) {
            throw Failure.badInput(where + " includes itself");
        }
    }
}
