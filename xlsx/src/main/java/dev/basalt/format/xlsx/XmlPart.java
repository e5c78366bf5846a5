package dev.basalt.format.xlsx;

import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.XMLConstants;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/** A cursor on the elements of one part. Names are local, so that any prefix and both of Excel's namespaces will do. */
final class XmlPart implements AutoCloseable {
    /** Bounds what is held at once: a tag, a comment, or the text of a cell, of which Excel allows 32,767 characters. */
    private static final int LONGEST_TOKEN = 1 << 20;

    private static final int MAX_DEPTH = 100;
    private static final int ESCAPE_LENGTH = "_x0000_".length();
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final Archive archive;
    private final String part;
    private final Metered bytes;
    private final XMLStreamReader xml;
    private final StringBuilder text = new StringBuilder();
    private int depth;

    XmlPart(Archive archive, String part) {
        this.archive = archive;
        this.part = part;
        this.bytes = new Metered(archive.open(part));
        XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLConstants.ACCESS_EXTERNAL_DTD, "");
        // No entity can be declared, but these limits would also count each escaped ampersand.
        factory.setProperty("jdk.xml.maxGeneralEntitySizeLimit", 0);
        factory.setProperty("jdk.xml.totalEntitySizeLimit", 0);
        try {
            this.xml = factory.createXMLStreamReader(bytes);
        } catch (XMLStreamException e) {
            throw archive.damaged(part, e);
        }
    }

    /** Moves to the start of the next element, or returns false at the part's end. */
    boolean next() {
        return nextWithin(0);
    }

    /** As {@link #next}, but stops at the end of the open element of this depth. */
    boolean nextWithin(int parent) {
        while (true) {
            int event = step();
            if (event == XMLStreamConstants.START_ELEMENT) {
                return true;
            }
            if (event == XMLStreamConstants.END_DOCUMENT || depth < parent) {
                return false;
            }
        }
    }

    int depth() {
        return depth;
    }

    String name() {
        return xml.getLocalName();
    }

    @Nullable
    String attribute(String name) {
        return xml.getAttributeValue(null, name);
    }

    String required(String name) {
        String value = attribute(name);
        if (value == null) {
            throw corrupt("a " + name() + " has no " + name);
        }
        return value;
    }

    /** An attribute that is a whole number, and not negative. */
    int number(String name, int absent) {
        String value = attribute(name);
        return value == null ? absent : number(value);
    }

    int number(CharSequence digits) {
        try {
            int number = Integer.parseInt(digits, 0, digits.length(), 10);
            if (number >= 0) {
                return number;
            }
        } catch (NumberFormatException e) {
            throw archive.damaged(part, e);
        }
        throw corrupt(digits + " is negative");
    }

    /** Reads the current element to its end. The text holds until the next call. */
    CharSequence text() {
        text.setLength(0);
        appendText();
        return text;
    }

    /** Reads a string item to its end: the text of its runs, without the phonetic guides of Japanese. */
    String richText() {
        text.setLength(0);
        for (int item = depth; nextWithin(item); ) {
            if (name().equals("t")) {
                appendText();
            } else if (name().equals("rPh")) {
                skip();
            }
        }
        return unescape(text.toString());
    }

    void skip() {
        for (int element = depth; depth >= element; ) {
            step();
        }
    }

    /** Characters that XML lacks are stored as {@code _x001B_}. */
    static String unescape(String stored) {
        return stored.length() < ESCAPE_LENGTH || !stored.contains("_x")
                ? stored
                : ESCAPE.matcher(stored)
                        .replaceAll(match -> Matcher.quoteReplacement(
                                String.valueOf((char) HexFormat.fromHexDigits(match.group(1)))));
    }

    BasaltException corrupt(String reason) {
        return archive.file().corrupt(part + " is damaged: " + reason);
    }

    @Override
    public void close() {
        try {
            bytes.close();
        } catch (IOException e) {
            throw archive.damaged(part, e);
        }
    }

    private void appendText() {
        for (int element = depth; depth >= element; ) {
            int event = step();
            if (event == XMLStreamConstants.CHARACTERS || event == XMLStreamConstants.CDATA) {
                text.append(xml.getTextCharacters(), xml.getTextStart(), xml.getTextLength());
                if (text.length() > LONGEST_TOKEN) {
                    throw tooLong();
                }
            }
        }
    }

    private int step() {
        try {
            bytes.sinceEvent = 0;
            int event = xml.hasNext() ? xml.next() : XMLStreamConstants.END_DOCUMENT;
            if (event == XMLStreamConstants.START_ELEMENT && ++depth > MAX_DEPTH) {
                throw corrupt("its elements are nested too deeply");
            }
            if (event == XMLStreamConstants.DTD) {
                throw corrupt("it has a document type, which no workbook may have");
            }
            depth -= event == XMLStreamConstants.END_ELEMENT ? 1 : 0;
            return event;
        } catch (XMLStreamException e) {
            throw archive.damaged(part, e);
        }
    }

    private BasaltException tooLong() {
        return ErrorCode.LIMIT_EXCEEDED.error("\"%s\": %s has a cell or tag of more than %d characters"
                .formatted(archive.file().name(), part, LONGEST_TOKEN));
    }

    private final class Metered extends FilterInputStream {
        int sinceEvent;

        Metered(InputStream unpacked) {
            super(unpacked);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            sinceEvent += count;
            if (sinceEvent > LONGEST_TOKEN) {
                throw tooLong();
            }
            return count;
        }
    }
}
