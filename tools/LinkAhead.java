import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Replaces {@code invokedynamic} with the code that the JVM would generate for it. Usage: {@code java LinkAhead.java CLASS_FOLDER}, with ASM
 * on the class path.
 *
 * <p>The JVM generates a class when a lambda or a {@code switch} on types first runs, and method handles for a record's {@code equals} and
 * {@code hashCode}. A new JVM's first queries meet over a thousand such places. The generator then becomes hot itself, and the JIT compiles it
 * while the query's loops wait. Here a lambda becomes a class in its host's nest, and the others become static methods. Rare forms, such
 * as serializable lambdas and a record's {@code toString}, stay as they are.
 */
public final class LinkAhead {
    private static final String LAMBDA = "$$Lambda";
    private static final Type OBJECT = Type.getType(Object.class);
    private static final Type OBJECTS = Type.getObjectType("java/util/Objects");

    private final Path folder;
    private final Map<String, ClassNode> classes = new HashMap<>();
    private final Map<String, ClassNode> changed = new HashMap<>();

    private LinkAhead(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] arguments) throws IOException {
        new LinkAhead(Path.of(arguments[0])).run();
    }

    private void run() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                ClassNode type = new ClassNode();
                new ClassReader(Files.readAllBytes(file)).accept(type, 0);
                classes.put(type.name, type);
            }
        }
        // An earlier build's lambdas are left over once their host has been compiled again.
        for (ClassNode type : classes.values()) {
            if (type.name.contains(LAMBDA) && !isInNest(type)) {
                Files.delete(fileOf(type));
            }
        }
        classes.keySet().stream().sorted().map(classes::get).forEach(this::link);
        for (ClassNode type : changed.values()) {
            ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
            type.accept(writer);
            Files.write(fileOf(type), writer.toByteArray());
        }
    }

    private boolean isInNest(ClassNode type) {
        ClassNode top = classes.get(type.nestHostClass);
        return top != null && top.nestMembers != null && top.nestMembers.contains(type.name);
    }

    private Path fileOf(ClassNode type) {
        return folder.resolve(type.name + ".class");
    }

    private void link(ClassNode host) {
        int sites = 0;
        for (MethodNode method : List.copyOf(host.methods)) {
            for (AbstractInsnNode step : method.instructions.toArray()) {
                if (step instanceof InvokeDynamicInsnNode site) {
                    replacement(host, site, sites++).ifPresent(call -> {
                        method.instructions.set(site, call);
                        changed.put(host.name, host);
                    });
                }
            }
        }
    }

    /** A static call that takes and gives what the site does, so that the frames around it still hold. */
    private Optional<MethodInsnNode> replacement(ClassNode host, InvokeDynamicInsnNode site, int number) {
        String bootstrap = site.bsm.getName();
        if (bootstrap.equals("metafactory")) {
            return Optional.of(lambda(host, site, number));
        }
        boolean isTypeSwitch =
                bootstrap.equals("typeSwitch") && Stream.of(site.bsmArgs).allMatch(Type.class::isInstance);
        boolean isRecordMethod = site.bsm.getOwner().equals("java/lang/runtime/ObjectMethods");
        if (!isTypeSwitch && (!isRecordMethod || site.name.equals("toString"))) {
            return Optional.empty();
        }
        Method method = new Method(site.name + "$" + number, site.desc);
        GeneratorAdapter code =
                new GeneratorAdapter(ACC_PRIVATE | ACC_STATIC | ACC_SYNTHETIC, method, null, null, host);
        if (isTypeSwitch) {
            typeSwitch(code, site.bsmArgs);
        } else {
            List<Handle> fields =
                    Stream.of(site.bsmArgs).skip(2).map(Handle.class::cast).toList();
            if (site.name.equals("equals")) {
                recordEquals(code, Type.getObjectType(host.name), fields);
            } else {
                recordHashCode(code, Type.getObjectType(host.name), fields);
            }
        }
        code.endMethod();
        return Optional.of(new MethodInsnNode(
                INVOKESTATIC, host.name, method.getName(), site.desc, (host.access & ACC_INTERFACE) != 0));
    }

    /** The first label, from the second argument on, that the first argument is an instance of. Null gives -1. */
    private static void typeSwitch(GeneratorAdapter code, Object[] labels) {
        Label present = code.newLabel();
        code.loadArg(0);
        code.ifNonNull(present);
        returnAndMark(code, -1, present);
        for (int i = 0; i < labels.length; i++) {
            Label next = code.newLabel();
            code.loadArg(0);
            code.instanceOf((Type) labels[i]);
            code.ifZCmp(GeneratorAdapter.EQ, next);
            code.loadArg(1);
            code.push(i);
            code.ifICmp(GeneratorAdapter.GT, next);
            returnAndMark(code, i, next);
        }
        code.push(labels.length);
        code.returnValue();
    }

    private static void recordEquals(GeneratorAdapter code, Type record, List<Handle> fields) {
        Label differs = code.newLabel();
        code.loadArg(1);
        code.instanceOf(record);
        code.ifZCmp(GeneratorAdapter.EQ, differs);
        // Last to first, as the JDK compares them.
        for (Handle field : fields.reversed()) {
            Type type = Type.getType(field.getDesc());
            code.loadArg(0);
            code.getField(record, field.getName(), type);
            code.loadArg(1);
            code.checkCast(record);
            code.getField(record, field.getName(), type);
            if (isPrimitive(type)) {
                code.invokeStatic(boxOf(type), new Method("compare", Type.INT_TYPE, new Type[] {type, type}));
                code.ifZCmp(GeneratorAdapter.NE, differs);
            } else {
                code.invokeStatic(OBJECTS, Method.getMethod("boolean equals(Object, Object)"));
                code.ifZCmp(GeneratorAdapter.EQ, differs);
            }
        }
        returnAndMark(code, 1, differs);
        code.push(false);
        code.returnValue();
    }

    private static void recordHashCode(GeneratorAdapter code, Type record, List<Handle> fields) {
        code.push(0);
        for (Handle field : fields) {
            Type type = Type.getType(field.getDesc());
            code.push(31);
            code.math(GeneratorAdapter.MUL, Type.INT_TYPE);
            code.loadArg(0);
            code.getField(record, field.getName(), type);
            code.invokeStatic(
                    isPrimitive(type) ? boxOf(type) : OBJECTS,
                    new Method("hashCode", Type.INT_TYPE, new Type[] {isPrimitive(type) ? type : OBJECT}));
            code.math(GeneratorAdapter.ADD, Type.INT_TYPE);
        }
        code.returnValue();
    }

    private static void returnAndMark(GeneratorAdapter code, int result, Label next) {
        code.push(result);
        code.returnValue();
        code.mark(next);
        code.getDelegate().visitFrame(F_SAME, 0, null, 0, null);
    }

    private MethodInsnNode lambda(ClassNode host, InvokeDynamicInsnNode site, int number) {
        ClassNode top = host.nestHostClass == null ? host : classes.get(host.nestHostClass);
        ClassNode lambda = new ClassNode();
        String[] face = {Type.getReturnType(site.desc).getInternalName()};
        lambda.visit(
                host.version,
                ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
                host.name + LAMBDA + number,
                null,
                OBJECT.getInternalName(),
                face);
        lambda.visitNestHost(top.name);
        top.visitNestMember(lambda.name);
        changed.put(top.name, top);
        changed.put(lambda.name, lambda);
        Type[] captured = Type.getArgumentTypes(site.desc);
        addFactory(lambda, site.desc, captured);
        addForwarder(lambda, site, captured);
        return new MethodInsnNode(INVOKESTATIC, lambda.name, "lambda$new", site.desc, false);
    }

    /** As in the JVM, a lambda that captures nothing is always the same object. */
    private static void addFactory(ClassNode lambda, String descriptor, Type[] captured) {
        Type self = Type.getObjectType(lambda.name);
        Method constructor = new Method("<init>", Type.VOID_TYPE, captured);
        GeneratorAdapter code = new GeneratorAdapter(ACC_PRIVATE, constructor, null, null, lambda);
        code.loadThis();
        code.invokeConstructor(OBJECT, Method.getMethod("void <init>()"));
        for (int i = 0; i < captured.length; i++) {
            lambda.visitField(ACC_PRIVATE | ACC_FINAL, "captured" + i, captured[i].getDescriptor(), null, null);
            code.loadThis();
            code.loadArg(i);
            code.putField(self, "captured" + i, captured[i]);
        }
        code.returnValue();
        code.endMethod();

        Method factory = new Method("lambda$new", descriptor);
        Method maker = captured.length == 0 ? Method.getMethod("void <clinit>()") : factory;
        code = new GeneratorAdapter(ACC_STATIC, maker, null, null, lambda);
        code.newInstance(self);
        code.dup();
        code.loadArgs();
        code.invokeConstructor(self, constructor);
        if (captured.length == 0) {
            lambda.visitField(ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "ONLY", self.getDescriptor(), null, null);
            code.putStatic(self, "ONLY", self);
            code.returnValue();
            code.endMethod();
            code = new GeneratorAdapter(ACC_STATIC, factory, null, null, lambda);
            code.getStatic(self, "ONLY", self);
        }
        code.returnValue();
        code.endMethod();
    }

    /** The interface's method, which passes the captured values and its arguments on to the target. */
    private static void addForwarder(ClassNode lambda, InvokeDynamicInsnNode site, Type[] captured) {
        Type erased = (Type) site.bsmArgs[0];
        Handle target = (Handle) site.bsmArgs[1];
        Type instantiated = (Type) site.bsmArgs[2];
        Type owner = Type.getObjectType(target.getOwner());
        Type result = Type.getReturnType(target.getDesc());
        List<Type> parameters = new ArrayList<>(Arrays.asList(Type.getArgumentTypes(target.getDesc())));
        GeneratorAdapter code =
                new GeneratorAdapter(ACC_PUBLIC, new Method(site.name, erased.getDescriptor()), null, null, lambda);
        int opcode = switch (target.getTag()) {
            case H_INVOKESTATIC -> INVOKESTATIC;
            case H_NEWINVOKESPECIAL -> INVOKESPECIAL;
            case H_INVOKEINTERFACE -> INVOKEINTERFACE;
            default -> target.isInterface() ? INVOKEINTERFACE : INVOKEVIRTUAL;
        };
        if (opcode == INVOKESPECIAL) {
            code.newInstance(owner);
            code.dup();
            result = owner;
        } else if (opcode != INVOKESTATIC) {
            parameters.addFirst(owner);
        }
        for (int i = 0; i < captured.length; i++) {
            code.loadThis();
            code.getField(Type.getObjectType(lambda.name), "captured" + i, captured[i]);
        }
        for (int i = 0; i < erased.getArgumentCount(); i++) {
            code.loadArg(i);
            convert(code, erased.getArgumentTypes()[i], instantiated.getArgumentTypes()[i]);
            convert(code, instantiated.getArgumentTypes()[i], parameters.get(captured.length + i));
        }
        code.visitMethodInsn(opcode, target.getOwner(), target.getName(), target.getDesc(), target.isInterface());
        if (erased.getReturnType().getSort() != Type.VOID) {
            convert(code, result, erased.getReturnType());
        }
        code.returnValue();
        code.endMethod();
    }

    private static void convert(GeneratorAdapter code, Type from, Type to) {
        if (from.equals(to)) {
            return;
        }
        if (isPrimitive(from) && isPrimitive(to)) {
            code.cast(from, to);
        } else if (isPrimitive(from)) {
            code.valueOf(from);
        } else if (!isPrimitive(to)) {
            code.checkCast(to);
        } else if (from.equals(boxOf(Type.CHAR_TYPE))) {
            code.unbox(Type.CHAR_TYPE);
            code.cast(Type.CHAR_TYPE, to);
        } else {
            code.unbox(to);
        }
    }

    private static boolean isPrimitive(Type type) {
        return type.getSort() < Type.ARRAY;
    }

    private static Type boxOf(Type primitive) {
        String name = primitive.getClassName();
        return Type.getObjectType("java/lang/"
                + switch (name) {
                    case "int" -> "Integer";
                    case "char" -> "Character";
                    default -> Character.toUpperCase(name.charAt(0)) + name.substring(1);
                });
    }
}
