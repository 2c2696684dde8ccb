package org.rankfit.formats;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;

/**
 * An Excel workbook (ECMA-376, transitional or strict), one of whose sheets is read like delimited text.
 *
 * <p>The parts are read with an XML parser alone. Of the streaming libraries, fastexcel refuses ISO dates and a missing
 * styles part and does not see merged cells, and excel-streaming-reader turns unstyled ISO dates into numbers and
 * rounds long ids.
 */
final class Workbook {
    final Source source;
    final List<String> sharedStrings = new ArrayList<>();
    final CellFormats formats = new CellFormats();
    /** Whether a program that cannot calculate wrote the file, and left its formulas to whoever opens it. */
    boolean awaitsCalculation;

    private final ZipFile zip;
    /** By their paths in lower case, as the standard compares them. */
    private final Map<String, ZipEntry> parts = new HashMap<>();

    private final Map<String, String> pathOfSheet = new LinkedHashMap<>();
    private final List<String> visible = new ArrayList<>();

    interface Use<T> {
        T of(Sheet sheet) throws IOException;
    }

    private record Link(String id, String type, String path) {}

    private Workbook(Source source, ZipFile zip) throws IOException, XMLStreamException {
        this.source = source;
        this.zip = zip;
        // The sizes that an archive states may be false, so its expansion is measured.
        long expanded = 0;
        for (ZipEntry entry : zip.stream().toList()) {
            parts.put("/" + entry.getName().toLowerCase(Locale.ROOT), entry);
            try (InputStream in = zip.getInputStream(entry)) {
                expanded += source.expanding(in, source.size(), expanded).transferTo(OutputStream.nullOutputStream());
            }
        }
        String main = links("/").stream()
                .filter(link -> link.type.endsWith("/officeDocument"))
                .findFirst()
                .orElseThrow()
                .path;
        Map<String, String> pathOfLink = new HashMap<>();
        for (Link link : links(main)) {
            pathOfLink.put(link.id, link.path);
            if (link.type.endsWith("/sharedStrings") && has(link.path)) {
                readStrings(open(link.path));
            } else if (link.type.endsWith("/styles") && has(link.path)) {
                formats.read(open(link.path));
            }
        }
        readSheets(open(main), pathOfLink);
    }

    static <T> T read(Source source, ReadOptions options, Use<T> use) {
        // Closing the archive closes its parts.
        try (ZipFile zip = new ZipFile(source.file().toFile())) {
            SheetRows rows = new Workbook(source, zip).choose(options);
            ReadOptions marked = options.withDecimal(String.valueOf(rows.mark()));
            return use.of(new Sheet(source, marked, rows, null, "sheet " + Source.quote(rows.name)));
        } catch (InputException e) {
            throw e;
        } catch (IOException | XMLStreamException | RuntimeException e) {
            throw source.error(
                    "it is a ZIP archive, but not a sound .xlsx or .npz file; unpack it, or save it as CSV", e);
        }
    }

    XmlPart openSheet(String name) throws IOException, XMLStreamException {
        return open(Objects.requireNonNull(pathOfSheet.get(name)));
    }

    private SheetRows choose(ReadOptions options) throws IOException, XMLStreamException {
        String names = Variables.list(pathOfSheet.keySet().stream());
        if (options.variable != null) {
            if (!pathOfSheet.containsKey(options.variable)) {
                throw source.error("it has no sheet " + Source.quote(options.variable) + ", only " + names);
            }
            return new SheetRows(this, options.variable, options);
        }
        if (visible.size() < 2) {
            return new SheetRows(
                    this,
                    (visible.isEmpty() ? pathOfSheet.keySet() : visible)
                            .iterator()
                            .next(),
                    options);
        }
        // A sheet of notes often comes first.
        for (String name : visible) {
            SheetRows rows = new SheetRows(this, name, options);
            if (rows.hasNumbers()) {
                source.warn("of the sheets " + names
                        + ", the first with numbers was read; choose another with --variable NAME");
                return rows;
            }
        }
        throw source.error("none of its sheets " + names + " holds a plain number; choose one with --variable NAME");
    }

    private boolean has(String path) {
        return parts.containsKey(path.toLowerCase(Locale.ROOT));
    }

    private XmlPart open(String path) throws IOException, XMLStreamException {
        return new XmlPart(zip.getInputStream(Objects.requireNonNull(parts.get(path.toLowerCase(Locale.ROOT)))));
    }

    /** Returns the parts that a part refers to. */
    private List<Link> links(String path) throws IOException, XMLStreamException {
        XmlPart xml = open(path.replaceFirst("[^/]*$", "_rels/$0.rels"));
        List<Link> links = new ArrayList<>();
        while (xml.nextElement()) {
            if (xml.is("Relationship") && !xml.attribute("TargetMode").equals("External")) {
                URI target = URI.create(path).resolve(xml.attribute("Target").replace(" ", "%20"));
                links.add(new Link(xml.attribute("Id"), xml.attribute("Type"), target.getPath()));
            }
        }
        return links;
    }

    private void readStrings(XmlPart xml) throws XMLStreamException {
        while (xml.nextElement()) {
            if (xml.is("si")) {
                sharedStrings.add(xml.richText());
            }
        }
    }

    private void readSheets(XmlPart xml, Map<String, String> pathOfLink) throws XMLStreamException {
        while (xml.nextElement()) {
            if (xml.is("sheet")) {
                pathOfSheet.put(xml.attribute("name"), pathOfLink.getOrDefault(xml.attribute("id"), ""));
                if (xml.attribute("state").matches("|visible")) {
                    visible.add(xml.attribute("name"));
                }
            } else if (xml.is("workbookPr") && xml.isSet("date1904")) {
                formats.countDaysFrom1904();
            } else if (xml.is("calcPr")) {
                awaitsCalculation = xml.isSet("fullCalcOnLoad");
            }
        }
    }
}
