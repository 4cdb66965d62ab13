// The forms that change the graph. Each tells `changed` which entity to show afterwards.
import { html } from "../lib/lit-html.js";
import { post, remove } from "../shell/api.js";
import { formDialog } from "../ui/dialogs.js";
import { field } from "../ui/forms.js";
import { EntitySearch } from "./entity-search.js";
/** @import { Entity, Relation } from "../shell/types.js" */

/** @typedef {(name?: string) => void} Changed */

/** Only what the user changed is sent, so that the rest goes on following the documents.
 * @param {Record<string, string>} values @param {object} old */
const changes = (values, old) =>
  Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== Reflect.get(old, name)));

/** @param {string} [text] */
const description = (text = "") =>
  field("Description", html`<textarea name="description" rows="5" .value=${text}></textarea>`);

/** @param {Partial<Entity>} entity */
const entityFields = (entity) =>
  html`${field("Name", html`<input name="entity_name" maxlength="200" required .value=${entity.entity_name ?? ""} />`)}
  ${field("Type", html`<input name="entity_type" required .value=${entity.entity_type ?? "concept"} />`)}
  ${description(entity.description)}`;

/** @param {Partial<Relation>} relation */
const relationFields = (relation) =>
  html`${field("Keywords", html`<input name="keywords" placeholder="supplies, owns" .value=${relation.keywords ?? ""} />`)}
  ${description(relation.description)}`;

/** @param {Changed} changed */
export const createEntity = (changed) =>
  formDialog({
    title: "New entity",
    body: entityFields({}),
    action: "Create",
    submit: ({ entity_name: name, ...data }) =>
      post("/graph/entity/create", { entity_name: name, entity_data: data }).then(() => changed(name)),
  });

/** @param {Entity} entity @param {Changed} changed */
export const editEntity = (entity, changed) =>
  formDialog({
    title: "Edit entity",
    body: entityFields(entity),
    action: "Save",
    submit: async (values) => {
      const data = changes(values, entity);
      if (Object.keys(data).length === 0) return;
      await post("/graph/entity/edit", { entity_name: entity.entity_name, updated_data: data, allow_rename: true });
      changed(values.entity_name);
    },
  });

/** @param {Entity} entity @param {Changed} changed */
export const mergeEntity = ({ entity_name: name }, changed) =>
  formDialog({
    title: "Merge entity",
    body: html`<p>
        The mentions and relations of <strong>${name}</strong> go to the other entity, now and in later documents.
      </p>
      ${new EntitySearch("Merge into", { name: "into" })}`,
    action: "Merge",
    submit: ({ into }) =>
      post("/graph/entities/merge", { entities_to_change: [name], entity_to_change_into: into }).then(() =>
        changed(into),
      ),
  });

/** @param {Entity} entity @param {Changed} changed */
export const deleteEntity = ({ entity_name: name }, changed) =>
  formDialog({
    title: "Delete this entity?",
    body: html`<p>
      <strong>${name}</strong> and its relations stay out of the graph, whatever later documents say. No text is
      deleted.
    </p>`,
    action: "Delete",
    danger: true,
    submit: () => remove("/graph/entity/delete", { entity_name: name }).then(() => changed()),
  });

/** @param {Entity} entity @param {Changed} changed */
export const createRelation = ({ entity_name: name }, changed) =>
  formDialog({
    title: "New relation",
    body: html`<p>Between <strong>${name}</strong> and:</p>
      ${new EntitySearch("The other entity", { name: "other" })} ${relationFields({})}`,
    action: "Create",
    submit: ({ other, ...data }) =>
      post("/graph/relation/create", { source_entity: name, target_entity: other, relation_data: data }).then(() =>
        changed(name),
      ),
  });

/** @param {Relation} relation @param {() => void} changed */
export const editRelation = (relation, changed) =>
  formDialog({
    title: "Edit relation",
    body: html`<p>Between <strong>${relation.source}</strong> and <strong>${relation.target}</strong>.</p>
      ${relationFields(relation)}`,
    action: "Save",
    submit: async (values) => {
      const data = changes(values, relation);
      if (Object.keys(data).length === 0) return;
      await post("/graph/relation/edit", {
        source_id: relation.source,
        target_id: relation.target,
        updated_data: data,
      });
      changed();
    },
  });

/** @param {Relation} relation @param {() => void} changed */
export const deleteRelation = ({ source, target }, changed) =>
  formDialog({
    title: "Delete this relation?",
    body: html`<p>
      <strong>${source}</strong> and <strong>${target}</strong> stay unrelated, whatever later documents say.
    </p>`,
    action: "Delete",
    danger: true,
    submit: () => remove("/graph/relation/delete", { source_entity: source, target_entity: target }).then(changed),
  });
