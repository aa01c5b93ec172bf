// The pages that `cordon review --html` and `cordon prepare --html` write.
import { byId } from "./page";
import { showPreparation } from "./preparation";
import { showReview } from "./review";

const { review, preparation } = JSON.parse(byId("data").textContent ?? "");
for (const other of document.querySelectorAll(review ? ".for-preparation" : ".for-review")) other.remove();
if (review) showReview(review);
else showPreparation(preparation);
