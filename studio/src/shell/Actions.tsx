import { Download, FolderOpen, Link } from "lucide";
import { useEffect, useState } from "preact/hooks";
import { inHand } from "../library/hand";
import { Button } from "../ui/controls";
import { DownloadDialog } from "./DownloadDialog";
import { MappingDialog } from "./MappingDialog";
import { OpenDialog } from "./OpenDialog";
import { unmapped } from "./opening";
import { ShareDialog } from "./ShareDialog";

export function Actions() {
  const [shown, show] = useState<"open" | "download" | "share">();
  const close = () => show(undefined);
  useEffect(close, [inHand.value.id]);
  return (
    <>
      <div class="actions">
        <Button label="New or open" icon={FolderOpen} look="quiet" onClick={() => show("open")} />
        <Button label="Download" icon={Download} look="quiet" onClick={() => show("download")} />
        <Button label="Share" icon={Link} look="quiet" onClick={() => show("share")} />
      </div>
      {shown === "open" && <OpenDialog onClose={close} />}
      {unmapped.value && <MappingDialog {...unmapped.value} />}
      {shown === "download" && <DownloadDialog onClose={close} />}
      {shown === "share" && <ShareDialog onClose={close} />}
    </>
  );
}
