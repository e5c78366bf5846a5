package dev.basalt.engine.function.text;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.loop.Bodies.rows;
import static dev.basalt.engine.type.Type.Kind.BLOB;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.Body;
import java.util.List;
import java.util.Set;

/** The functions that sort strings as a language does. ICU is loaded when the first of them runs. */
public final class Languages {
    /** The languages that COLLATE takes. They are listed here, so that a stored table does not depend on what ICU lists. */
    public static final Set<String> NAMES = Set.of("""
            af am ar ar_sa as az bal be bg blo bn bo br bs ca ceb chr cs cy da de de_at dsb dz ee el en en_us eo es et
            fa fa_af ff fi fil fo fr fr_ca fy ga gl gu ha haw he he_il hi hr hsb hu hy id id_id ig is it ja ka kk kl km
            kn ko kok ku ky lb lij lkt ln lo lt lv mk ml mn mr ms mt my nb nb_no ne nl nn no nso om or pa pa_in pl ps pt
            ro ru sa se si sk sl smn sq sr sr_ba sr_me sr_rs st sv sw ta te th tk tn to tr ug uk ur uz vi wo xh yi yo zh
            zh_cn zh_hk zh_mo zh_sg zh_tw zu""".split("\\s+"));

    private Languages() {}

    public static void declare(Declarations<Body> functions) {
        if (functions.declares(
                "collation_key",
                "A blob that sorts as a string does under COLLATE with a language. It may change between releases.",
                "'ä' COLLATE de < 'b'",
                "true")) {
            functions.add(
                    List.of(VARCHAR, VARCHAR),
                    BLOB,
                    site -> rows(collator()::collationKey).kernel(site),
                    COSTLY);
        }
        if (functions.declares(
                "icu_sort_key",
                "ICU's sort key of a string in a locale, in hexadecimal. It may change between releases.",
                "icu_sort_key('ä', 'sv') > icu_sort_key('z', 'sv')",
                "true")) {
            functions.add(
                    List.of(VARCHAR, VARCHAR),
                    VARCHAR,
                    site -> rows(collator()::hexadecimalKey).kernel(site),
                    COSTLY);
        }
    }

    private static IcuKeys collator() {
        try {
            return new IcuKeys();
        } catch (NoClassDefFoundError e) {
            throw ErrorCode.UNSUPPORTED.error("sorting by a language needs the library ICU4J on the class path", e);
        }
    }
}
