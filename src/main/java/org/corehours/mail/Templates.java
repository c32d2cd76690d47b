package org.corehours.mail;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.samskivert.mustache.DefaultCollector;
import com.samskivert.mustache.Escapers;
import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.MustacheException;
import com.samskivert.mustache.Template;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import org.apache.commons.io.output.StringBuilderWriter;
import org.corehours.platform.Controls;
import org.corehours.platform.Failure;
import org.corehours.platform.Phrases;
import org.corehours.platform.PlainText;
import org.corehours.platform.TextTable;
import org.corehours.platform.Warnings;
import org.corehours.platform.Wording;
import org.corehours.settings.Settings;
import org.jspecify.annotations.Nullable;
import org.springframework.beans.factory.annotation.Autowired;

/** Compiles and renders the Mustache templates. Several threads may render at once. */
public final class Templates {

    /** Gmail clips a message at about 102 kB. */
    private static final int MOST_HTML_BYTES = 94_000;

    private static final int[] ROW_CAPS = {Integer.MAX_VALUE, 60, 40, 30, 20, 15, 10, 6, 3, 1};

    /**
     * This marks the place for the delivery's outcome. No value can contain it, because control characters are removed
     * from all values.
     */
    private static final String DELIVERY_PLACEHOLDER = "\u0001";

    static final Map<String, Object> HELPERS = Map.of(
            "quantity", (Mustache.Lambda) (fragment, out) -> out.write(Wording.quantity(text(fragment))),
            "unbrokenOptions", (Mustache.Lambda) (fragment, out) -> out.write(Wording.unbrokenOptions(text(fragment))),
            "wrap", (Mustache.Lambda) (fragment, out) -> out.write(PlainText.wrap(text(fragment))),
            "table", (Mustache.Lambda) (fragment, out) -> out.write(TextTable.of(text(fragment))),
            "delivery", (Mustache.Lambda) (fragment, out) -> out.write(DELIVERY_PLACEHOLDER));

    private final TemplateFiles files;
    private final Map<String, Template> compiled = new ConcurrentHashMap<>();
    private final Template subject;
    private final Phrases phrases;

    /** Compiles the site's own files at once, so that a mistake in one is reported before any long work begins. */
    @Autowired
    public Templates(Settings settings, Warnings warnings) {
        this(
                settings.get(MailSettings.class).templates(),
                settings.get(MailSettings.class).subject(),
                warnings);
    }

    private Templates(Optional<Path> folder, String subjectLine, Warnings warnings) {
        this.files = new TemplateFiles(folder);
        // A phrase is not escaped here, because it is escaped with the field or the subject that it becomes.
        this.phrases = new PhraseFile(files, compiler(Escapers.NONE));
        for (String name : files.ownNames()) {
            if (!name.equals(PhraseFile.NAME)) {
                template(name);
            }
            if (files.isUnused(name)) {
                warnings.add(files.locate(name)
                        + " overrides no template, and none includes it; corehours init writes them all");
            }
        }
        this.subject = namingMistakes(
                "mail.subject", () -> compiler(Controls::toSpaces).compile(subjectLine));
    }

    /** The built-in templates alone, without a subject. */
    public static Templates builtIn() {
        return new Templates(Optional.empty(), "", Warnings.unheard());
    }

    /**
     * Fails if one of the site's templates or its subject does not compile. Otherwise, returns the sections that its
     * templates lack.
     */
    public static List<String> check(Settings settings, Warnings warnings) {
        return new Templates(settings, warnings).files.sectionsLacking();
    }

    public boolean includes(String name, String part) {
        return files.includedBy(name).contains(part);
    }

    public boolean isChanged(String name) {
        return files.ownNames().contains(name);
    }

    public Phrases phrases() {
        return phrases;
    }

    /** Marks a subject line as that of a correction, if the mail is one. */
    public String markedIf(boolean corrected, String subjectLine) {
        return corrected ? phrases.get("subject.corrected", Map.of("subject", subjectLine)) : subjectLine;
    }

    public String subject(Map<String, Object> common, String netid, String name, String headline) {
        String text = namingMistakes("mail.subject", () -> {
            StringWriter out = new StringWriter();
            subject.execute(Map.of("netid", netid, "name", name, "headline", headline), common, out);
            return out.toString();
        });
        return markedIf(
                Boolean.TRUE.equals(common.get("corrected")),
                Controls.toSpaces(text).strip());
    }

    /** Renders a model as text and as HTML. The HTML's tables are shortened until Gmail would not clip the message. */
    public Letter letter(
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

    /** Renders one file without shortening any table. */
    public String render(String name, Object model) {
        return render(name, model, Map.of());
    }

    /** Replaces the digest's placeholder with the outcome of the mailing. */
    public Letter complete(Letter digest, DeliveryView delivery) {
        return new Letter(
                digest.subject(),
                digest.text()
                        .replace(
                                DELIVERY_PLACEHOLDER,
                                render("delivery.txt", delivery, Map.of()).stripTrailing()),
                digest.html().replace(DELIVERY_PLACEHOLDER, render("delivery.html", delivery, Map.of())),
                digest.attachment());
    }

    /** Returns an upper bound for the size of the HTML in quoted-printable encoding. */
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
        outer.put("linesFirst", files.allowsLinesFirst());
        // The built-in title has a finding's caveats for a sponsor. A site's own title may lack them.
        outer.put("titleHasCaveats", !isChanged("title.words"));
        Writer out = new StringBuilderWriter();
        return namingMistakes(files.locate(name), () -> {
            template(name).execute(model, outer, out);
            return PlainText.finish(out.toString());
        });
    }

    /** Renders a fragment without the library's StringWriter, because that takes a lock for each word. */
    private static String text(Template.Fragment fragment) {
        Writer out = new StringBuilderWriter();
        fragment.execute(out);
        return out.toString();
    }

    private Template template(String name) {
        Mustache.Escaper escaper = name.endsWith(".html")
                ? value -> PlainText.isSimple(value) ? value : Escapers.HTML.escape(Controls.toSpaces(value))
                : PlainText::escape;
        return compiled.computeIfAbsent(
                name,
                absent -> namingMistakes(
                        files.locate(name), () -> compiler(escaper).compile(files.source(name))));
    }

    /** The library's own option for this calls {@code toString} on a whole tree of views for each section. */
    private static final class EmptyTextIsFalse extends DefaultCollector {
        @Override
        public @Nullable Iterator<?> toIterator(Object value) {
            Iterator<?> rows = super.toIterator(value);
            return rows == null
                            && !(value instanceof Record)
                            && value.toString().isEmpty()
                    ? Collections.emptyIterator()
                    : rows;
        }
    }

    private Mustache.Compiler compiler(Mustache.Escaper escaper) {
        return Mustache.compiler()
                .withEscaper(escaper)
                .withCollector(new EmptyTextIsFalse())
                .zeroIsFalse(true)
                .strictSections(true)
                .withLoader(name -> new StringReader(files.source(name)));
    }

    /** Turns a mistake in a template into a failure that says where the mistake is. */
    static <T> T namingMistakes(String where, Supplier<T> work) {
        try {
            return work.get();
        } catch (MustacheException e) {
            throw Failure.badInput(where + ", or a file that it includes: " + e.getMessage());
        } catch (StackOverflowError e) {
            throw Failure.badInput(where + " includes itself");
        }
    }
}
