package dev.basalt.format.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.basalt.engine.memory.Reservation;
import dev.basalt.engine.vector.LittleEndian;
import dev.basalt.format.bytes.Bytes;
import dev.basalt.format.storage.StoredFile;
import org.jspecify.annotations.Nullable;

/** The strings that cells name by number. They are read only as far as they are asked for, and kept as UTF-8. */
final class SharedStrings implements AutoCloseable {
    private final StoredFile file;
    private final @Nullable XmlPart xml;
    private final Bytes texts;

    /** For each string, the int at which it ends. */
    private final Bytes ends;

    SharedStrings(Archive archive, Workbook workbook, Reservation memory) {
        this.file = archive.file();
        this.texts = new Bytes(memory);
        this.ends = new Bytes(memory);
        this.xml = workbook.related("sharedStrings")
                .map(part -> new XmlPart(archive, part))
                .orElse(null);
    }

    /** Appends a string. */
    void copy(int index, Bytes into) {
        while (ends.size() / Integer.BYTES <= index) {
            if (xml == null || !xml.next()) {
                throw file.corrupt("a cell names the shared string " + index + ", which does not exist");
            }
            if (xml.name().equals("si")) {
                texts.add(xml.richText().getBytes(UTF_8));
                ends.add(texts.size(), Integer.BYTES);
            }
        }
        int start = index == 0 ? 0 : end(index - 1);
        into.add(texts.array(), start, end(index) - start);
    }

    /** Reads on to the end, where the checksum is tested. */
    void verify() {
        while (xml != null && xml.next()) {
            xml.skip();
        }
    }

    @Override
    public void close() {
        if (xml != null) {
            xml.close();
        }
    }

    private int end(int index) {
        return LittleEndian.getInt(ends.array(), index * Integer.BYTES);
    }
}
