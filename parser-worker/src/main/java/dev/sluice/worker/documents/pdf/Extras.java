package dev.sluice.worker.documents.pdf;

import static java.util.Objects.requireNonNullElse;

import dev.sluice.worker.documents.blocks.BlockWriter;
import java.io.IOException;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import org.apache.pdfbox.cos.COSBase;
import org.apache.pdfbox.cos.COSDictionary;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.PDDocumentNameDictionary;
import org.apache.pdfbox.pdmodel.PDPage;
import org.apache.pdfbox.pdmodel.common.PDNameTreeNode;
import org.apache.pdfbox.pdmodel.common.filespecification.PDComplexFileSpecification;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotation;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationFileAttachment;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationMarkup;
import org.apache.pdfbox.pdmodel.interactive.annotation.PDAnnotationWidget;
import org.apache.pdfbox.pdmodel.interactive.form.PDAcroForm;
import org.apache.pdfbox.pdmodel.interactive.form.PDChoice;
import org.apache.pdfbox.pdmodel.interactive.form.PDField;
import org.apache.pdfbox.pdmodel.interactive.form.PDSignatureField;
import org.apache.pdfbox.pdmodel.interactive.form.PDTerminalField;
import org.jspecify.annotations.Nullable;

/// What a PDF holds beside the content of its pages: comments, the values in its form, and attached files.
final class Extras {
    private static final int MAX_DEPTH = 32;

    private final @Nullable PDAcroForm form;
    private final Map<COSDictionary, PDField> fieldsByWidget = new HashMap<>();
    private final Set<PDField> unwritten = new LinkedHashSet<>();
    private final Map<COSBase, PDComplexFileSpecification> files = new LinkedHashMap<>();
    private final PDDocument pdf;

    Extras(PDDocument pdf) {
        this.pdf = pdf;
        // With no fix-up, PDFBox does not spend time on drawing the fields anew.
        this.form = pdf.getDocumentCatalog().getAcroForm(null);
        if (form != null) {
            for (PDField field : form.getFieldTree()) {
                if (field instanceof PDTerminalField) {
                    unwritten.add(field);
                    field.getWidgets().forEach(widget -> fieldsByWidget.put(widget.getCOSObject(), field));
                }
            }
        }
    }

    /// Whether it has an XML form, whose pages may show no more than a request to use another viewer.
    boolean hasXmlForm() {
        return form != null && form.hasXFA();
    }

    /// Writes the comments and filled fields of a page.
    void write(PDPage page, BlockWriter out) throws IOException {
        for (PDAnnotation annotation : page.getAnnotations()) {
            if (annotation instanceof PDAnnotationFileAttachment attached
                    && attached.getFile() instanceof PDComplexFileSpecification file) {
                add(file);
            }
            if (annotation instanceof PDAnnotationMarkup comment
                    && comment.getContents() != null
                    && !comment.getContents().isBlank()) {
                out.text(labelled(comment.getTitlePopup(), comment.getContents()));
            } else if (annotation instanceof PDAnnotationWidget) {
                PDField field = fieldsByWidget.get(annotation.getCOSObject());
                if (field != null && unwritten.remove(field)) {
                    write(field, out);
                }
            }
        }
    }

    /// Writes the filled fields that lie on no page.
    void writeRest(BlockWriter out) {
        unwritten.forEach(field -> write(field, out));
    }

    /// The attached files, those of the pages that were written included.
    Collection<PDComplexFileSpecification> files() throws IOException {
        PDDocumentNameDictionary names = pdf.getDocumentCatalog().getNames();
        if (names != null && names.getEmbeddedFiles() != null) {
            collect(names.getEmbeddedFiles(), 0);
        }
        return files.values();
    }

    private void collect(PDNameTreeNode<PDComplexFileSpecification> node, int depth) throws IOException {
        requireNonNullElse(node.getNames(), Map.<String, PDComplexFileSpecification>of())
                .values()
                .forEach(this::add);
        if (node.getKids() != null && depth < MAX_DEPTH) {
            for (PDNameTreeNode<PDComplexFileSpecification> kid : node.getKids()) {
                collect(kid, depth + 1);
            }
        }
    }

    private void add(PDComplexFileSpecification file) {
        files.put(file.getCOSObject(), file);
    }

    private static void write(PDField field, BlockWriter out) {
        String value = switch (field) {
            case PDSignatureField signed ->
                signed.getSignature() == null ? null : signed.getSignature().getName();
            case PDChoice choice -> String.join(", ", choice.getValue());
            default -> field.getValueAsString();
        };
        if (value != null && !value.isBlank() && !value.equals("Off")) {
            String shown = field.getAlternateFieldName();
            out.text(labelled(shown == null || shown.isBlank() ? field.getPartialName() : shown, value));
        }
    }

    private static String labelled(@Nullable String label, String text) {
        return label == null || label.isBlank() ? text : label + ": " + text;
    }
}
