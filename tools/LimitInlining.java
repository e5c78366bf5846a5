import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Keeps HotSpot from inlining the methods that have a loop or would bring in much code. Usage: {@code java LimitInlining.java
 * CLASS_FOLDER}, with ASM, that folder and the modules that it uses on the class path.
 *
 * <p>Left alone, the JIT compiles an operator with all its kernels as one method. That takes up to half a second, and starts over
 * whenever another query takes another branch. Meanwhile the hot loops wait in slow code. A library cannot set the JIT's flags, but
 * HotSpot never inlines a method of more than 325 bytes. So this pads such methods with code that is never reached. A method
 * that is marked {@code @Inlined}, or is in such a class, is left as it is.
 */
public final class LimitInlining {
    /** HotSpot's {@code FreqInlineSize}. */
    private static final int LONGEST_INLINED = 325;

    /** The most instructions that a method may bring into its caller, with those of all that it calls. Set by {@code bench tpch --new-jvm}. */
    private static final int MOST_WEIGHT = 60;

    /** A guess for a call whose target is not known, or is in a library. */
    private static final int UNKNOWN_CALL = 30;

    /** A marked method is small where it is used, whatever its size. */
    private static final int MARKED_WEIGHT = 5;

    /** Their methods become a few instructions. */
    private static final Set<String> INTRINSIC = Set.of(
            "java/lang/Double",
            "java/lang/Float",
            "java/lang/Integer",
            "java/lang/Long",
            "java/lang/Math",
            "java/lang/Object",
            "java/lang/Record",
            "java/lang/Short",
            "java/lang/System",
            "java/lang/invoke/VarHandle",
            "java/util/Objects");

    private static final int NOT_INLINED = -1;

    private final Map<String, Optional<ClassNode>> classes = new HashMap<>();
    private final Map<MethodNode, Integer> weights = new HashMap<>();

    private LimitInlining() {}

    public static void main(String[] arguments) throws IOException {
        LimitInlining limiter = new LimitInlining();
        try (Stream<Path> files = Files.walk(Path.of(arguments[0]))) {
            for (Path file : files.filter(path -> path.toString().endsWith(".class"))
                    .sorted()
                    .toList()) {
                limiter.rewrite(file);
            }
        }
    }

    private void rewrite(Path file) throws IOException {
        ClassNode type =
                find(new ClassReader(Files.readAllBytes(file)).getClassName()).orElseThrow();
        List<MethodNode> heavy = type.methods.stream()
                .filter(method -> !method.name.equals("<clinit>") && !isPadded(method) && weight(method) == NOT_INLINED)
                .toList();
        if (!heavy.isEmpty()) {
            heavy.forEach(LimitInlining::pad);
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            Files.write(file, writer.toByteArray());
        }
    }

    /** The verifier checks dead code too, so the padding has a frame of its own, and ends by throwing. */
    private static void pad(MethodNode method) {
        InsnList code = method.instructions;
        int missing = LONGEST_INLINED
                - (int) Stream.of(code.toArray())
                        .filter(step -> step.getOpcode() >= 0)
                        .count();
        code.add(new LabelNode());
        code.add(new FrameNode(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"}));
        for (int i = 0; i < Math.max(missing, 1); i++) {
            code.add(new InsnNode(Opcodes.NOP));
        }
        code.add(new InsnNode(Opcodes.ATHROW));
        method.maxStack = Math.max(method.maxStack, 1);
    }

    private static boolean isPadded(MethodNode method) {
        return Stream.of(method.instructions.toArray()).anyMatch(step -> step.getOpcode() == Opcodes.NOP);
    }

    /** The instructions that inlining the method would add to its caller, or {@link #NOT_INLINED}. */
    private int weight(MethodNode method) {
        Integer known = weights.putIfAbsent(method, UNKNOWN_CALL);
        if (known != null) {
            return known;
        }
        int weight = measure(method);
        weights.put(method, weight);
        return weight;
    }

    private int measure(MethodNode method) {
        InsnList code = method.instructions;
        int total = 0;
        int sinceBranch = 0;
        for (AbstractInsnNode step : code) {
            if (step.getOpcode() == Opcodes.NOP
                    || (step instanceof JumpInsnNode jump && code.indexOf(jump.label) < code.indexOf(jump))) {
                return NOT_INLINED;
            }
            sinceBranch += weight(step);
            if (step.getOpcode() == Opcodes.ATHROW) {
                // The JIT leaves out a branch that never runs.
                sinceBranch = 0;
            } else if (step instanceof JumpInsnNode || step instanceof FrameNode) {
                total += sinceBranch;
                sinceBranch = 0;
            }
        }
        return total + sinceBranch > MOST_WEIGHT ? NOT_INLINED : total + sinceBranch;
    }

    private int weight(AbstractInsnNode step) {
        if (step instanceof MethodInsnNode call && !INTRINSIC.contains(call.owner)) {
            return target(call.owner, call)
                    .map(method -> Math.max(weight(method), 1))
                    .orElse(UNKNOWN_CALL);
        }
        if (step instanceof InvokeDynamicInsnNode) {
            return UNKNOWN_CALL;
        }
        return step.getOpcode() < 0 ? 0 : 1;
    }

    private Optional<MethodNode> target(String owner, MethodInsnNode call) {
        return find(owner)
                .flatMap(type -> type.methods.stream()
                        .filter(method -> method.name.equals(call.name) && method.desc.equals(call.desc))
                        .findFirst()
                        .or(() -> target(type.superName, call))
                        .filter(method -> method.instructions.size() > 0));
    }

    private static boolean isMarked(List<AnnotationNode> marks) {
        return marks != null && marks.stream().anyMatch(mark -> mark.desc.endsWith("/Inlined;"));
    }

    /** One of Basalt's own classes. */
    private Optional<ClassNode> find(String name) {
        return classes.computeIfAbsent(
                name, unused -> name.startsWith("dev/basalt/") ? Optional.of(read(name)) : Optional.empty());
    }

    private ClassNode read(String name) {
        try (InputStream bytes = ClassLoader.getSystemResourceAsStream(name + ".class")) {
            ClassNode type = new ClassNode();
            new ClassReader(bytes).accept(type, 0);
            for (MethodNode method : type.methods) {
                if (isMarked(type.invisibleAnnotations) || isMarked(method.invisibleAnnotations)) {
                    weights.put(method, MARKED_WEIGHT);
                }
            }
            return type;
        } catch (IOException e) {
            throw new UncheckedIOException(name + " is not on the class path", e);
        }
    }
}
