package dev.sluice.worker.archives;

import com.pff.PSTException;
import com.pff.PSTFile;
import com.pff.PSTFolder;
import com.pff.PSTMessage;
import com.pff.PSTObject;
import com.pff.PSTRAFileContent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An Outlook PST: one entry for each message, contact or appointment, under the path of its folder.
final class PstContainer implements Container {
    private static final int SEARCH_FOLDER = 3;

    /// A message by the number of its node. Without one, it stands for those of its folder that cannot be found.
    private record Item(String folder, @Nullable Integer node) {}

    private final PSTFile pst;
    private final Iterator<Item> items;

    private PstContainer(PSTFile pst, List<Item> items) {
        this.pst = pst;
        this.items = items.iterator();
    }

    static Container open(Path file, Budget budget) throws IOException {
        PSTRAFileContent content = new PSTRAFileContent(file.toFile());
        try {
            PSTFile pst = new PSTFile(content);
            List<Item> items = new ArrayList<>();
            list(pst.getRootFolder(), "", budget, items);
            return new PstContainer(pst, items);
        } catch (PSTException | IOException | RuntimeException e) {
            content.close();
            throw new IOException(e);
        }
    }

    /// Lists a folder and those below it. One that is damaged fails alone.
    private static void list(PSTFolder folder, String path, Budget budget, List<Item> items) {
        try {
            budget.expect(folder.getContentCount(), 0);
            List<Integer> nodes = folder.getChildDescriptorNodes();
            for (Integer node : nodes) {
                budget.declare(0);
                items.add(new Item(path, node));
            }
            for (PSTFolder child : folder.hasSubfolders() ? folder.getSubFolders() : List.<PSTFolder>of()) {
                budget.declare(0);
                // A search folder only shows messages that lie elsewhere.
                if ((child.getDescriptorNodeId() & 0x1f) != SEARCH_FOLDER) {
                    list(child, Labels.bounded(path + child.getDisplayName().replace('/', '-')) + "/", budget, items);
                }
            }
            if (nodes.size() < folder.getContentCount()) {
                throw new IOException("messages are missing");
            }
        } catch (PSTException | IOException | RuntimeException e) {
            Damage.throwIfFatal(e);
            items.add(new Item(path, null));
        }
    }

    @Override
    public @Nullable Entry next() {
        if (!items.hasNext()) {
            return null;
        }
        Item item = items.next();
        try {
            if (item.node() != null
                    && PSTObject.detectAndLoadPSTObject(pst, (long) item.node()) instanceof PSTMessage message) {
                String name = Labels.mail(PstMail.date(message), message.getSubject());
                return entry(item, name, out -> PstMail.write(message, out));
            }
            throw new IOException("not a message");
        } catch (PSTException | IOException | RuntimeException e) {
            return entry(item, "unreadable messages", out -> {
                throw new IOException(e);
            });
        }
    }

    private static Entry entry(Item item, String name, Content content) {
        return new Entry(new Name.Known(item.folder() + name), Kind.FILE, 0, content);
    }

    @Override
    public void close() throws IOException {
        pst.close();
    }
}
