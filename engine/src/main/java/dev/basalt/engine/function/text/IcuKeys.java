package dev.basalt.engine.function.text;

import com.ibm.icu.text.Collator;
import com.ibm.icu.text.RawCollationKey;
import com.ibm.icu.util.ULocale;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.vector.Slice;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.MissingResourceException;
import org.jspecify.annotations.Nullable;

/** Makes the sort keys of one call, on one thread. The first argument is the string, and the second names the locale. */
final class IcuKeys {
    private final RawCollationKey key = new RawCollationKey();
    private final TextBuilder locale = new TextBuilder();
    private @Nullable Collator collator;

    /**
     * ICU's key, which ends in its only zero, and then the string's NFC form. That tells apart the strings which ICU ranks alike, so
     * which strings are equal does not depend on ICU's version.
     */
    void collationKey(ArgumentRow row) {
        Slice bytes = row.text(0);
        String text = bytes.toString();
        boolean isNormal = Normalizer.isNormalized(text, Normalizer.Form.NFC);
        String normal = isNormal ? text : Normalizer.normalize(text, Normalizer.Form.NFC);
        collatorOf(row).getRawCollationKey(normal, key);
        TextBuilder result = row.builder().append(key.bytes, 0, key.size);
        if (isNormal) {
            row.set(result.append(bytes));
        } else {
            byte[] encoded = normal.getBytes(StandardCharsets.UTF_8);
            row.set(result.append(encoded, 0, encoded.length));
        }
    }

    void hexadecimalKey(ArgumentRow row) {
        collatorOf(row).getRawCollationKey(row.text(0).toString(), key);
        TextBuilder result = row.builder();
        for (int at = 0; at < key.size - 1; at++) {
            result.appendHex(key.bytes[at] & 0xFF, 2, true);
        }
        row.set(result);
    }

    private Collator collatorOf(ArgumentRow row) {
        Slice name = row.text(1);
        if (collator == null || !locale.matches(name)) {
            try {
                collator = Collator.getInstance(new ULocale(name.toString()));
            } catch (IllegalArgumentException | UnsupportedOperationException | MissingResourceException e) {
                throw ErrorCode.INVALID_INPUT.error("there is no collation for the locale " + name, e);
            }
            locale.clear().append(name);
        }
        return collator;
    }
}
