package dev.bf.spi;

import com.github.mustachejava.Binding;
import com.github.mustachejava.Code;
import com.github.mustachejava.TemplateContext;
import com.github.mustachejava.codes.PartialCode;
import com.github.mustachejava.reflect.AbstractObjectHandler;
import com.github.mustachejava.util.Wrapper;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Looks names up in maps alone, never by reflection, and refuses those that it does not find. */
final class StrictLookup extends AbstractObjectHandler {
  private final IdentityHashMap<Code, TemplateContext> places = new IdentityHashMap<>();
  private final Map<String, TemplateContext> inclusions = new HashMap<>();

  /** Where a tag is that includes a template by this name. */
  TemplateContext inclusionOf(String template) {
    return Objects.requireNonNull(inclusions.get(template));
  }

  TemplateContext placeOf(Code code) {
    return Objects.requireNonNull(places.get(code));
  }

  @Override
  public Binding createBinding(String name, TemplateContext place, Code code) {
    places.put(code, place);
    if (code instanceof PartialCode) {
      inclusions.put(name, place);
    }
    return scopes -> {
      Object value = valueOf(name, scopes);
      if (value == null) {
        throw Templates.failure(place, "unknown name '" + name + "'");
      }
      return value;
    };
  }

  @Override
  public Wrapper find(String name, List<Object> ignored) {
    return scopes -> valueOf(name, scopes);
  }

  private static @Nullable Object valueOf(String name, List<Object> scopes) {
    for (int index = scopes.size() - 1; index >= 0; index--) {
      Object value = scopes.get(index) instanceof Map<?, ?> values ? values.get(name) : null;
      if (value != null) {
        return value;
      }
    }
    return null;
  }
}
