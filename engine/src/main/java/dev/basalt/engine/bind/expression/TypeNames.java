package dev.basalt.engine.bind.expression;

import dev.basalt.engine.bind.Unsupported;
import dev.basalt.engine.bind.scope.CatalogResolver;
import dev.basalt.engine.bind.scope.Names;
import dev.basalt.engine.connector.NamedType;
import dev.basalt.engine.connector.Namespace;
import dev.basalt.engine.error.BasaltException;
import dev.basalt.engine.error.ErrorCode;
import dev.basalt.engine.error.NameSuggestions;
import dev.basalt.engine.syntax.lex.Identifiers;
import dev.basalt.engine.syntax.print.ExprPrinter;
import dev.basalt.engine.syntax.tree.Name;
import dev.basalt.engine.syntax.tree.Statement;
import dev.basalt.engine.syntax.tree.TypeName;
import dev.basalt.engine.type.Refinement;
import dev.basalt.engine.type.Type;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** The names of types. */
public final class TypeNames {
    private static final Type DEFAULT_DECIMAL = Type.decimal(18, 3);
    private static final int FLOAT_MANTISSA_BITS = 24;
    private static final int DOUBLE_MANTISSA_BITS = 53;
    private static final int MAX_ARRAY_LENGTH = 100_000;
    private static final int MAX_UNION_MEMBERS = 255;
    private static final Map<String, Type> BY_NAME = new LinkedHashMap<>();
    /** The types that only CREATE TABLE AS is likely to give a column. An export must be able to name them. */
    private static final Map<String, Type> OF_LITERALS = Map.of("NULL", Type.NULL, "STRUCT", Type.struct(List.of()));

    private static final List<String> REFUSED = List.of("TIMESTAMPTZ_NS", "TIME_NS", "BIGNUM", "VARINT", "GEOMETRY");

    static {
        declare(Type.BOOLEAN, "BOOL", "LOGICAL");
        declare(Type.TINYINT, "INT1");
        declare(Type.SMALLINT, "INT2", "INT16", "SHORT");
        declare(Type.INTEGER, "INT", "INT4", "INT32", "SIGNED", "INTEGRAL");
        declare(Type.BIGINT, "INT8", "INT64", "LONG", "OID");
        declare(Type.HUGEINT, "INT128");
        declare(Type.UTINYINT, "UINT8");
        declare(Type.USMALLINT, "UINT16");
        declare(Type.UINTEGER, "UINT32");
        declare(Type.UBIGINT, "UINT64");
        declare(Type.FLOAT, "FLOAT4", "REAL");
        declare(Type.DOUBLE, "FLOAT8");
        declare(DEFAULT_DECIMAL, "NUMERIC", "DEC");
        declare(Type.VARCHAR, "TEXT", "STRING", "CHAR", "BPCHAR", "NVARCHAR");
        declare(Type.BLOB, "BYTEA", "BINARY", "VARBINARY");
        declare(Type.UUID, "GUID");
        declare(Type.DATE);
        declare(Type.TIME);
        declare(Type.TIMESTAMP, "DATETIME", "TIMESTAMP_US");
        declare(Type.TIMESTAMP_NS);
        declare(Type.TIMESTAMPTZ);
        declare(Type.INTERVAL);
        declare(Type.JSON);
        declare(Type.UHUGEINT, "UINT128");
        declare(Type.TIMETZ);
        declare(Type.BIT, "BITSTRING");
        declare(Type.VARIANT);
        for (Refinement.Unit unit : Refinement.Unit.values()) {
            BY_NAME.put(unit.name(), Type.TIMESTAMP.refined(unit));
        }
    }

    private TypeNames() {}

    public static Type resolve(TypeName name, CatalogResolver catalog) {
        try {
            return switch (name) {
                case TypeName.Simple simple ->
                    simple.modifiers().isEmpty() ? named(simple, catalog) : resolveSimple(simple);
                case TypeName.Qualified qualified -> qualified(qualified, catalog);
                case TypeName.EnumOf labels -> enumOf(labels.labels());
                case TypeName.ListOf list
                when list.size() != null -> array(resolve(list.element(), catalog), list.size());
                case TypeName.ListOf list -> Type.list(resolve(list.element(), catalog));
                case TypeName.StructOf struct -> struct(struct.fields(), catalog);
                case TypeName.UnionOf union
                when union.members().size() > MAX_UNION_MEMBERS ->
                    throw ErrorCode.BINDING.error("a UNION has at most " + MAX_UNION_MEMBERS + " members");
                case TypeName.UnionOf union ->
                    Type.union(struct(union.members(), catalog).members());
                case TypeName.TupleOf tuple ->
                    Type.tuple(tuple.fields().stream()
                            .map(field -> resolve(field, catalog))
                            .toList());
                case TypeName.MapOf map -> Type.map(resolve(map.key(), catalog), resolve(map.value(), catalog));
            };
        } catch (BasaltException error) {
            throw error.at(name.position());
        }
    }

    private static Type struct(List<TypeName.Field> fields, CatalogResolver catalog) {
        return StructBinder.type(fields.stream()
                .map(field -> new Type.Member(field.name(), resolve(field.type(), catalog)))
                .toList());
    }

    private static Type named(TypeName.Simple simple, CatalogResolver catalogs) {
        return isBuiltIn(simple.name())
                ? resolveSimple(simple)
                : catalogs.find(Namespace.TYPE, new Name(List.of(simple.name()), simple.position()))
                        .map(found -> ((NamedType) found.entry()).type())
                        .orElseGet(() -> resolveSimple(simple));
    }

    private static Type qualified(TypeName.Qualified written, CatalogResolver catalogs) {
        if (written.type() instanceof TypeName.Simple simple && !isBuiltIn(simple.name())) {
            Name name = Name.of(written.qualifier(), Names.key(simple.name()), written.position());
            Type type = ((NamedType)
                            catalogs.require(Statement.ObjectKind.TYPE, name).entry())
                    .type();
            if (!simple.modifiers().isEmpty()) {
                throw ErrorCode.BINDING.error("the type " + name + " does not take these modifiers");
            }
            return type;
        }
        if (!catalogs.reachesBuiltIns(written.qualifier())) {
            throw ErrorCode.NAME.error("type " + ExprPrinter.print(written) + " does not exist");
        }
        return resolve(written.type(), catalogs);
    }

    /** The built-in types, by all of their names. */
    public static Map<String, Type> builtIn() {
        return Collections.unmodifiableMap(BY_NAME);
    }

    public static boolean isBuiltIn(String name) {
        String key = name.toUpperCase(Locale.ROOT);
        return BY_NAME.containsKey(key) || REFUSED.contains(key);
    }

    public static Type array(Type element, int length) {
        if (length < 1 || length > MAX_ARRAY_LENGTH) {
            throw ErrorCode.BINDING.error("an ARRAY has from 1 to " + MAX_ARRAY_LENGTH + " elements");
        }
        return Type.list(element).refined(new Refinement.Length(length));
    }

    static Type enumOf(List<String> labels) {
        Set<String> seen = new HashSet<>();
        for (String label : labels) {
            if (!seen.add(label)) {
                throw ErrorCode.BINDING.error("an ENUM cannot have " + Identifiers.quoteString(label) + " twice");
            }
        }
        return Type.enumOf(labels);
    }

    /** The type as {@code typeof} and DESCRIBE spell it. */
    public static String nameOf(Type type) {
        return type.equals(Type.NULL) ? "\"NULL\"" : type.toString(Identifiers::quoteIfNeeded);
    }

    /** What {@link #resolve} makes this type of, apart from its collations. */
    public static TypeName syntaxOf(Type type) {
        int position = BasaltException.NO_POSITION;
        List<TypeName> parts = (type.kind() == Type.Kind.MAP ? type.element() : type)
                .memberTypes().stream().map(TypeNames::syntaxOf).toList();
        return switch (type.kind()) {
            case DECIMAL -> new TypeName.Simple("DECIMAL", List.of(type.precision(), type.scale()), position);
            case ENUM -> new TypeName.EnumOf(type.labels(), position);
            case LIST ->
                new TypeName.ListOf(
                        parts.getFirst(),
                        type.refinement() instanceof Refinement.Length(int elements) ? elements : null,
                        position);
            case MAP -> new TypeName.MapOf(parts.getFirst(), parts.getLast(), position);
            case STRUCT ->
                parts.isEmpty()
                        ? new TypeName.Simple("STRUCT", List.of(), position)
                        : type.isTuple()
                                ? new TypeName.TupleOf(parts, position)
                                : new TypeName.StructOf(fields(type, parts, 0), position);
            case UNION -> new TypeName.UnionOf(fields(type, parts, 1), position);
            default ->
                new TypeName.Simple(
                        type.refinement() instanceof Refinement.Unit unit
                                ? unit.name()
                                : type.kind().name(),
                        List.of(),
                        position);
        };
    }

    private static List<TypeName.Field> fields(Type type, List<TypeName> parts, int first) {
        return IntStream.range(first, parts.size())
                .mapToObj(index -> new TypeName.Field(type.members().get(index).name(), parts.get(index)))
                .toList();
    }

    private static Type resolveSimple(TypeName.Simple simple) {
        String name = simple.name();
        List<Integer> modifiers = simple.modifiers();
        Type type = BY_NAME.getOrDefault(name, OF_LITERALS.get(name));
        if (type == null) {
            throw REFUSED.contains(name)
                    ? Unsupported.of("the type " + name, simple.position())
                    : ErrorCode.NAME.error("type %s does not exist.%s"
                            .formatted(name, NameSuggestions.suggestion(name, BY_NAME.keySet())));
        }
        if (modifiers.isEmpty()) {
            return type;
        }
        int first = modifiers.getFirst();
        if (type.isDecimal() && modifiers.size() <= 2) {
            return Type.decimal(first, modifiers.size() == 2 ? modifiers.getLast() : 0);
        }
        if (modifiers.size() == 1) {
            if (type.equals(Type.VARCHAR) || type.equals(Type.BIT)) {
                return type;
            }
            if (type.equals(Type.FLOAT) && first >= 1 && first <= DOUBLE_MANTISSA_BITS) {
                return first <= FLOAT_MANTISSA_BITS ? Type.FLOAT : Type.DOUBLE;
            }
            if (type.equals(Type.TIMESTAMP)) {
                if (first > 9) {
                    throw Unsupported.of("the type TIMESTAMP(" + first + ")", simple.position());
                }
                return first > 6
                        ? Type.TIMESTAMP_NS
                        : first > 3
                                ? type
                                : type.refined(first > 0 ? Refinement.Unit.TIMESTAMP_MS : Refinement.Unit.TIMESTAMP_S);
            }
        }
        throw ErrorCode.BINDING.error("the type " + name + " does not take these modifiers");
    }

    private static void declare(Type type, String... synonyms) {
        BY_NAME.put(type.kind().name(), type);
        for (String synonym : synonyms) {
            BY_NAME.put(synonym, type);
        }
    }
}
