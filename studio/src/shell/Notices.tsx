import { CircleAlert, Download, Info, X } from "lucide";
import { backUp } from "../library/backup";
import { storageFault, unstored } from "../library/store";
import { Button, Icon } from "../ui/controls";
import { attempt, message } from "./messages";

/** It cannot be dismissed. It goes when the store works again. */
function StorageAlert() {
  if (!storageFault.value) return null;
  return (
    <div class="storage-alert" role="alert" aria-label="Storage">
      <Icon of={CircleAlert} />
      <p class="grow">
        <strong>{unstored.value.length > 0 ? "Your latest work is not stored." : "The library cannot be read."}</strong>{" "}
        {storageFault}
      </p>
      <Button label="Download a backup" icon={Download} onClick={() => attempt("No backup could be made.", backUp)} />
    </div>
  );
}

function Toast() {
  const shown = message.value;
  if (!shown) return null;
  const { text, details, isFault, action } = shown;
  const dismiss = () => (message.value = undefined);
  const act = () => {
    dismiss();
    action?.run();
  };
  return (
    <div class={details.length > 0 ? "toast lasting" : "toast"} role={isFault ? "alert" : "status"}>
      <Icon of={isFault ? CircleAlert : Info} />
      <div class="grow">
        <strong>{text}</strong>
        {details.map((detail) => (
          <p>{detail}</p>
        ))}
      </div>
      {action && <Button label={action.label} onClick={act} />}
      <Button label="Dismiss" icon={X} bare look="quiet" onClick={dismiss} />
    </div>
  );
}

/** At the top of the page, or of the dialog that covers the page. */
export function Notices() {
  return (
    <div class="notices">
      <StorageAlert />
      <Toast />
    </div>
  );
}
