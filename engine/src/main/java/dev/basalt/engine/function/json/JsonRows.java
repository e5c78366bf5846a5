package dev.basalt.engine.function.json;

import static dev.basalt.engine.function.Trait.COSTLY;
import static dev.basalt.engine.function.loop.Bodies.lists;
import static dev.basalt.engine.type.Type.Kind.VARCHAR;

import dev.basalt.engine.function.ColumnarKernel;
import dev.basalt.engine.function.declare.Declarations;
import dev.basalt.engine.function.loop.ArgumentRow;
import dev.basalt.engine.function.loop.Body;
import dev.basalt.engine.function.loop.ListFunction;
import dev.basalt.engine.function.loop.Site;
import dev.basalt.engine.function.value.JsonDocument;
import dev.basalt.engine.function.value.JsonDocument.Shape;
import dev.basalt.engine.function.value.JsonStrings;
import dev.basalt.engine.function.value.JsonWriter;
import dev.basalt.engine.function.value.TextBuilder;
import dev.basalt.engine.function.value.TextCursor;
import dev.basalt.engine.function.value.Utf8;
import dev.basalt.engine.kernel.ListBuilder;
import dev.basalt.engine.type.Type;
import dev.basalt.engine.vector.FlatVector;
import dev.basalt.engine.vector.ListVector;
import dev.basalt.engine.vector.Slice;
import dev.basalt.engine.vector.StructVector;
import dev.basalt.engine.vector.ViewVector;
import dev.basalt.engine.vector.WideVector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code json_each} and {@code json_tree}: a list with a struct for each value in a container, or for each node under it. */
final class JsonRows implements ListFunction {
    private static final List<String> NAMES =
            List.of("key", "value", "type", "atom", "id", "parent", "fullkey", "path");
    private static final List<Type> TYPES = List.of(
            Type.VARCHAR, Type.JSON, Type.VARCHAR, Type.JSON, Type.UBIGINT, Type.UBIGINT, Type.VARCHAR, Type.VARCHAR);
    private static final Type ENTRY = Type.struct(IntStream.range(0, NAMES.size())
            .mapToObj(field -> new Type.Member(NAMES.get(field), TYPES.get(field)))
            .toList());

    private static final int KEY = 0;
    private static final int VALUE = 1;
    private static final int TYPE = 2;
    private static final int ATOM = 3;
    private static final int ID = 4;
    private static final int PARENT = 5;
    private static final int FULL_KEY = 6;
    private static final int PATH = 7;

    private final boolean recurses;
    private final PathArgument start;
    private final JsonDocument json = new JsonDocument();
    private final FlatVector[] fields = TYPES.stream().map(FlatVector::create).toArray(FlatVector[]::new);
    private final TextBuilder path = new TextBuilder();
    private final TextBuilder key = new TextBuilder();
    private final TextBuilder text = new TextBuilder();
    private int lastNode;
    private int lastId;

    private JsonRows(Site site, boolean recurses) {
        this.recurses = recurses;
        this.start = new PathArgument(site);
    }

    static void add(Declarations<Body> functions, boolean recurses) {
        Body body = site -> new JsonRows(site, recurses).kernel(site);
        functions.addList(List.of(VARCHAR), ENTRY, body, COSTLY);
        functions.addList(List.of(VARCHAR, VARCHAR), ENTRY, body, COSTLY);
    }

    @Override
    public boolean apply(ArgumentRow row, ListBuilder list) {
        int node = start.find(row, json.require(row.text(0)));
        if (row.arity() > 1) {
            path.clear().append(row.text(1));
        } else {
            path.clear().appendByte('$');
        }
        if (node < 0) {
            return true;
        }
        lastNode = 0;
        lastId = 0;
        int id = idOf(node);
        if (recurses || !json.isContainer(node)) {
            add(node, id, -1, path.length(), list);
        }
        addChildren(node, id, list);
        return true;
    }

    /** An id counts the values and keys before a node. It must be asked for in the order of the text. */
    private int idOf(int node) {
        lastId += json.distance(lastNode, node);
        lastNode = node;
        return lastId;
    }

    /** The loop's own elements only hold the positions, for which the fields then stand in. */
    private ColumnarKernel kernel(Site site) {
        ColumnarKernel loop = (ColumnarKernel) lists(this).kernel(site);
        StructVector entries = new StructVector(ENTRY);
        return (arguments, count) -> {
            for (FlatVector field : fields) {
                field.reset(0);
            }
            ListVector lists = (ListVector) loop.evaluate(arguments, count);
            entries.reset(lists.offsets()[count]);
            for (int field = 0; field < fields.length; field++) {
                entries.setField(field, fields[field]);
            }
            lists.setElements(entries);
            return lists;
        };
    }

    private void addChildren(int node, int id, ListBuilder list) {
        int parentLength = path.length();
        int index = 0;
        for (int child = json.firstChild(node); child < json.next(node); child = json.next(child)) {
            if (json.shape(node) == Shape.ARRAY) {
                key.clear().appendNumber(index);
                path.appendByte('[').appendNumber(index++).appendByte(']');
            } else {
                appendKey(json.key(child));
            }
            int childId = idOf(child);
            add(child, childId, id, parentLength, list);
            if (recurses) {
                addChildren(child, childId, list);
            }
            path.truncate(parentLength);
        }
    }

    private void appendKey(Slice name) {
        key.clear().append(name);
        boolean plain = name.length() > 0;
        for (int at = 0; at < name.length(); at++) {
            int next = Utf8.lowerAscii(Utf8.byteAt(name, at));
            plain &= (next >= 'a' && next <= 'z') || (at > 0 && (next == '_' || TextCursor.isDigit(next)));
        }
        if (plain) {
            path.appendByte('.').append(name);
        } else {
            JsonStrings.quote(name, path.appendByte('.'));
        }
    }

    private void add(int node, int id, int parent, int parentLength, ListBuilder list) {
        int at = list.add();
        for (FlatVector field : fields) {
            field.grow(at + 1);
        }
        set(KEY, at, parent < 0 ? null : key);
        set(VALUE, at, JsonWriter.write(json, node, text.clear()));
        set(ATOM, at, json.isContainer(node) || json.shape(node) == Shape.NULL ? null : text);
        set(TYPE, at, text.clear().appendAscii(JsonQuery.typeOf(json, node)));
        set(FULL_KEY, at, path);
        ((ViewVector) fields[PATH]).set(at, path.array(), 0, parentLength);
        ((WideVector) fields[ID]).set(at, 0, id);
        ((WideVector) fields[PARENT]).set(at, 0, parent);
        if (parent < 0 || !recurses) {
            fields[PARENT].setNull(at);
        }
    }

    private void set(int field, int at, @Nullable TextBuilder value) {
        if (value == null) {
            fields[field].setNull(at);
        } else {
            ((ViewVector) fields[field]).set(at, value.array(), 0, value.length());
        }
    }
}
