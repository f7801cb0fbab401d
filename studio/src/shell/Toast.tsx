import { CircleAlert, Info, X } from "lucide";
import { Button, Icon } from "../ui/controls";
import { message } from "./messages";

export function Toast() {
  const shown = message.value;
  if (!shown) return null;
  return (
    <div class="toast" role={shown.isFault ? "alert" : "status"}>
      <Icon of={shown.isFault ? CircleAlert : Info} />
      <div class="grow">
        <strong>{shown.text}</strong>
        {shown.details.map((detail) => (
          <p>{detail}</p>
        ))}
      </div>
      <Button label="Dismiss" icon={X} bare look="quiet" onClick={() => (message.value = undefined)} />
    </div>
  );
}
