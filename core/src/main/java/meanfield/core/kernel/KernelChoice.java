package meanfield.core.kernel;

/** Chooses the kernels once. A vector class is loaded by name, so that a JVM without its module never sees it. */
final class KernelChoice {
    static final Kernels BEST = choose(Kernels.class, "VectorKernels", new PlainKernels());
    static final FloatKernels BEST_FLOAT = choose(FloatKernels.class, "FloatVectorKernels", new PlainFloatKernels());

    private KernelChoice() {}

    private static <K> K choose(Class<K> type, String vectorClass, K plain) {
        if (!MultiplyAdd.FUSED
                || ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return plain;
        }
        try {
            return Class.forName(KernelChoice.class.getPackageName() + "." + vectorClass)
                    .asSubclass(type)
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("the vector kernels are missing from this build", e);
        }
    }
}
