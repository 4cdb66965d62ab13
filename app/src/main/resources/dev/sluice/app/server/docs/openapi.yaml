# Served as /openapi.json. OpenApiIT checks it against the server's routes and their real responses.
openapi: 3.1.0
info:
  title: Sluice
  version: "1"
  description: >
    Documents and archives in, cited answers out. The API is LightRAG's, with more added.
    The headers `X-Tenant-ID` and `X-KB-ID` choose among the tenants and knowledge bases that a credential allows;
    without them a caller works in its own tenant's `default`.
  license: {name: Apache-2.0, identifier: Apache-2.0}
security: [{key: []}, {bearer: []}, {basic: []}]
tags: [{name: Asking}, {name: Uploading}, {name: Documents}, {name: Graph}, {name: Ollama}, {name: Agents}, {name: Admin}, {name: Server}]
paths:
  /query:
    post:
      tags: [Asking]
      summary: "Answers a question, with its sources."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Question"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Answer"}}
        default: {$ref: "#/components/responses/Error"}
  /query/stream:
    post:
      tags: [Asking]
      summary: "The same as lines of JSON: the references, then the answer piece by piece."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Question"}}
      responses:
        "200":
          description: Done.
          content:
            application/x-ndjson: {schema: {$ref: "#/components/schemas/AnswerLine"}}
        default: {$ref: "#/components/responses/Error"}
  /query/data:
    post:
      tags: [Asking]
      summary: "The chunks, entities and relations that an answer would draw on."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Question"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Evidence"}}
        default: {$ref: "#/components/responses/Error"}
  /feedback:
    post:
      tags: [Asking]
      summary: "Rates an answer."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Feedback"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Done"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/text:
    post:
      tags: [Uploading]
      summary: "Uploads a text."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/OneText"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Accepted"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/texts:
    post:
      tags: [Uploading]
      summary: "Uploads several texts."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Texts"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Accepted"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/file:
    post:
      tags: [Uploading]
      summary: "Uploads a file or an archive."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          multipart/form-data: {schema: {$ref: "#/components/schemas/FileForm"}}
      responses:
        "202":
          description: Accepted, and safe.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Accepted"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/files:
    post:
      tags: [Uploading]
      summary: "Uploads several."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          multipart/form-data: {schema: {$ref: "#/components/schemas/FilesForm"}}
      responses:
        "202":
          description: Accepted, and safe.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Accepted"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/upload:
    post:
      tags: [Uploading]
      summary: "Uploads a file, by the path of LightRAG's server."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          multipart/form-data: {schema: {$ref: "#/components/schemas/FileForm"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Accepted"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/scan:
    post:
      tags: [Uploading]
      summary: "Ingests the server's input folder. First key only."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Accepted"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/reprocess_failed:
    post:
      tags: [Uploading]
      summary: "Reads again what failed or has warnings."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Accepted"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/status/{track_id}:
    get:
      tags: [Uploading]
      summary: "How far an upload has come."
      parameters:
        - {name: track_id, in: path, required: true, schema: {type: string}}
        - {name: brief, in: query, schema: {type: boolean}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Track"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/track_status/{track_id}:
    get:
      tags: [Uploading]
      summary: "An upload's documents, as LightRAG's server lists them."
      parameters:
        - {name: track_id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/TrackDocuments"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/scan/status/{track_id}:
    get:
      tags: [Uploading]
      summary: "A scan's progress, as LightRAG's server reports it."
      parameters:
        - {name: track_id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Scan"}}
        default: {$ref: "#/components/responses/Error"}
  /uploads/{track_id}:
    delete:
      tags: [Uploading]
      summary: "Cancels an upload, and removes what it brought."
      parameters:
        - {name: track_id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Deleted"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /documents:
    get:
      tags: [Documents]
      summary: "Lists documents."
      parameters:
        - {name: page, in: query, schema: {type: integer, minimum: 1}}
        - {name: page_size, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - {name: status, in: query, schema: {type: string, enum: [pending, processing, processed, failed]}}
        - {name: track_id, in: query, schema: {type: string}}
        - {name: search, in: query, description: "Part of the path, in any case.", schema: {type: string, maxLength: 200}}
        - {name: error_code, in: query, description: "Lists those that failed for this reason.", schema: {type: string}}
        - {name: sort_field, in: query, schema: {type: string, enum: [created_at, updated_at, id, file_path]}}
        - {name: sort_order, in: query, schema: {type: string, enum: [desc, asc]}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Documents"}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Documents]
      summary: "Empties the knowledge base."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Deleted"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /documents/paginated:
    post:
      tags: [Documents]
      summary: "Lists documents, as LightRAG's server does."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Listing"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Paginated"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/overview:
    get:
      tags: [Documents]
      summary: "Counts by stage, failures by reason, rejected archives, and what holds the rest back."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Overview"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/inventory:
    get:
      tags: [Documents]
      summary: "Each uploaded file that is held, with its hash, for a program that keeps a source in step."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
        - {name: external_id_prefix, in: query, schema: {type: string}, example: "wiki:"}
      responses:
        "200":
          description: Done.
          content:
            application/json:
              schema:
                type: object
                required: [files, batch_items, upload_size]
                properties:
                  batch_items: {type: integer, description: "limits.batch-items"}
                  upload_size: {type: integer, description: "limits.upload-size"}
                  files:
                    type: array
                    items:
                      type: object
                      required: [id, file_path, size, sha256, documents, intact, open_tracks]
                      properties:
                        id: {type: string}
                        external_id: {type: string}
                        file_path: {type: string}
                        size: {type: integer}
                        sha256: {type: string}
                        documents: {type: integer, description: "One, or an archive's entries."}
                        intact: {type: boolean, description: "Nothing of it failed or was deleted."}
                        open_tracks: {type: array, items: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /documents/status_counts:
    get:
      tags: [Documents]
      summary: "How many documents have each status."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Counts"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/pipeline_status:
    get:
      tags: [Documents]
      summary: "Whether the knowledge base has work in progress."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Pipeline"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/supported_file_types:
    get:
      tags: [Documents]
      summary: "Usual extensions. A file's kind is told by its content."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/FileTypes"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/{doc_id}:
    get:
      tags: [Documents]
      summary: "One document."
      parameters:
        - {name: doc_id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Document"}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Documents]
      summary: "Deletes a document, or an archive with its entries."
      parameters:
        - {name: doc_id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Deleted"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /documents/{doc_id}/chunks:
    get:
      tags: [Documents]
      summary: "What the parser read, in order."
      parameters:
        - {name: doc_id, in: path, required: true, schema: {type: string}}
        - {name: page, in: query, schema: {type: integer, minimum: 1}}
        - {name: page_size, in: query, schema: {type: integer, minimum: 1, maximum: 100, default: 20}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Chunks"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/delete_document:
    delete:
      tags: [Documents]
      summary: "Deletes several documents."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/DocumentIds"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Done"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/clear_cache:
    post:
      tags: [Documents]
      summary: "Forgets the knowledge base's cached answers on this node."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Done"}}
        default: {$ref: "#/components/responses/Error"}
  /documents/rebuild-index:
    post:
      tags: [Documents]
      summary: "Indexes the knowledge base again from its stored chunks, with no parsing and no LLM call."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Done"}}
        default: {$ref: "#/components/responses/Error"}
  /graphs:
    get:
      tags: [Graph]
      summary: "The graph around an entity, or with `label=*` its best-connected part."
      parameters:
        - {name: label, in: query, required: true, schema: {type: string}}
        - {name: max_depth, in: query, schema: {type: integer, default: 3}}
        - {name: doc_id, in: query, description: "Only what this document mentions.", schema: {type: string}}
        - {name: max_nodes, in: query, schema: {type: integer, default: 1000}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Graph"}}
        default: {$ref: "#/components/responses/Error"}
  /graph/label/list:
    get:
      tags: [Graph]
      summary: "The names of the entities, or their types."
      parameters:
        - {name: kind, in: query, schema: {type: string, enum: [name, type]}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {type: array, items: {type: string}}}
        default: {$ref: "#/components/responses/Error"}
  /graph/label/popular:
    get:
      tags: [Graph]
      summary: "The best-connected entities."
      parameters:
        - {name: limit, in: query, schema: {type: integer, default: 300, maximum: 1000}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {type: array, items: {type: string}}}
        default: {$ref: "#/components/responses/Error"}
  /graph/label/search:
    get:
      tags: [Graph]
      summary: "Finds entities by name."
      parameters:
        - {name: q, in: query, required: true, schema: {type: string}}
        - {name: limit, in: query, schema: {type: integer, default: 50}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {type: array, items: {type: string}}}
        default: {$ref: "#/components/responses/Error"}
  /graph/entity/exists:
    get:
      tags: [Graph]
      summary: "Whether there is such an entity."
      parameters:
        - {name: name, in: query, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Exists"}}
        default: {$ref: "#/components/responses/Error"}
  /graph/entity/create:
    post:
      tags: [Graph]
      summary: "Creates an entity."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/NewEntity"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/entity:
    put:
      tags: [Graph]
      summary: "Changes or renames an entity."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/EntityChange"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/entity/edit:
    post:
      tags: [Graph]
      summary: "As PUT /graph/entity."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/EntityChange"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/entities/merge:
    post:
      tags: [Graph]
      summary: "Makes one entity of several."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Merge"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/entity/{entity_name}:
    delete:
      tags: [Graph]
      summary: "Deletes an entity."
      parameters:
        - {name: entity_name, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/entity/delete:
    delete:
      tags: [Graph]
      summary: "Deletes the entity that the body names."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/EntityName"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /documents/delete_entity:
    delete:
      tags: [Graph]
      summary: "Deletes the entity that the body names."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/EntityName"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/relation/create:
    post:
      tags: [Graph]
      summary: "Creates a relation."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/NewRelation"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/relation:
    put:
      tags: [Graph]
      summary: "Changes a relation."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/RelationChange"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Graph]
      summary: "Deletes a relation."
      parameters:
        - {name: source_id, in: query, required: true, schema: {type: string}}
        - {name: target_id, in: query, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/relation/edit:
    post:
      tags: [Graph]
      summary: "As PUT /graph/relation."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/RelationChange"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /graph/relation/delete:
    delete:
      tags: [Graph]
      summary: "Deletes the relation that the body names."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/RelationEnds"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /documents/delete_relation:
    delete:
      tags: [Graph]
      summary: "Deletes the relation that the body names."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/RelationEnds"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Edited"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /mcp:
    post:
      tags: [Agents]
      summary: "The Model Context Protocol, as Streamable HTTP."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/McpMessage"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/McpResponse"}}
        "202": {description: A notification is accepted.}
        default: {$ref: "#/components/responses/McpError"}
    get:
      tags: [Agents]
      summary: "Always 405: there are no sessions."
      responses:
        "405": {$ref: "#/components/responses/McpError"}
        default: {$ref: "#/components/responses/McpError"}
    delete:
      tags: [Agents]
      summary: "Always 405: there are no sessions."
      responses:
        "405": {$ref: "#/components/responses/McpError"}
        default: {$ref: "#/components/responses/McpError"}
  /v1/models:
    get:
      tags: [Agents]
      summary: "Sluice as OpenAI models, with `sluice/NAME` for each other knowledge base."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OpenAiModels"}}
        default: {$ref: "#/components/responses/OpenAiError"}
  /v1/chat/completions:
    post:
      tags: [Agents]
      summary: "A chat in OpenAI's form. A message may begin with a mode, such as `/local`."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/OpenAiChat"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OpenAiCompletion"}}
            text/event-stream: {schema: {type: string}}
        default: {$ref: "#/components/responses/OpenAiError"}
  /retrieval:
    post:
      tags: [Agents]
      summary: "Dify's external knowledge. `knowledge_id` is the knowledge base."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/DifyQuestion"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/DifyRecords"}}
        default: {$ref: "#/components/responses/DifyError"}
  /api/chat:
    post:
      tags: [Ollama]
      summary: "A chat. A message may begin with a mode, such as `/local`."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/OllamaChat"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OllamaReply"}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/OllamaReply"}}
        default: {$ref: "#/components/responses/Error"}
  /api/generate:
    post:
      tags: [Ollama]
      summary: "One question, with retrieval."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/OllamaPrompt"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OllamaReply"}}
            application/x-ndjson: {schema: {$ref: "#/components/schemas/OllamaReply"}}
        default: {$ref: "#/components/responses/Error"}
  /api/tags:
    get:
      tags: [Ollama]
      summary: "The models."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OllamaModels"}}
        default: {$ref: "#/components/responses/Error"}
  /api/ps:
    get:
      tags: [Ollama]
      summary: "The running models."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OllamaModels"}}
        default: {$ref: "#/components/responses/Error"}
  /api/version:
    get:
      tags: [Ollama]
      summary: "The version of Ollama's API."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/OllamaVersion"}}
        default: {$ref: "#/components/responses/Error"}
  /kbs:
    get:
      tags: [Admin]
      summary: "The knowledge bases that the caller may use."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/KnowledgeBases"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/kbs:
    post:
      tags: [Admin]
      summary: "Creates a knowledge base."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/NewName"}}
      responses:
        "201":
          description: Created.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Holder"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/kbs/{kb}:
    delete:
      tags: [Admin]
      summary: "Erases a knowledge base."
      parameters:
        - {name: kb, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Done"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /admin/export:
    get:
      tags: [Admin]
      summary: "The knowledge base as one file."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done. A failure midway closes the connection.
          content:
            application/gzip: {}
        default: {$ref: "#/components/responses/Error"}
  /admin/import:
    post:
      tags: [Admin]
      summary: "Reads an export, of any size, into the knowledge base. It overwrites nothing."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/gzip: {}
      responses:
        "202":
          description: Accepted, and safe.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Accepted"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/drop:
    post:
      tags: [Admin]
      summary: "Empties the knowledge base."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Deleted"}}
        "202": {$ref: "#/components/responses/StillGoing"}
        default: {$ref: "#/components/responses/Error"}
  /admin/keys:
    get:
      tags: [Admin]
      summary: "The tenant's keys."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Keys"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [Admin]
      summary: "Creates a key. Its secret is shown this once."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/NewKey"}}
      responses:
        "201":
          description: Created.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Credential"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/keys/{id}:
    delete:
      tags: [Admin]
      summary: "Revokes a key."
      parameters:
        - {name: id, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Done"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/users:
    get:
      tags: [Admin]
      summary: "The tenant's users."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Users"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [Admin]
      summary: "Creates a user."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/NewUser"}}
      responses:
        "201":
          description: Created.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Credential"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/users/{name}:
    delete:
      tags: [Admin]
      summary: "Removes a user, and ends the user's tokens."
      parameters:
        - {name: name, in: path, required: true, schema: {type: string}}
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Done"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/tenants:
    get:
      tags: [Admin]
      summary: "The tenants. First key only."
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Tenants"}}
        default: {$ref: "#/components/responses/Error"}
    post:
      tags: [Admin]
      summary: "Creates a tenant. First key only."
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/NewTenant"}}
      responses:
        "201":
          description: Created.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Holder"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/tenants/{tenant}:
    put:
      tags: [Admin]
      summary: "Sets a tenant's quota. First key only."
      parameters:
        - {name: tenant, in: path, required: true, schema: {type: string}}
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/Quota"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Holder"}}
        default: {$ref: "#/components/responses/Error"}
    delete:
      tags: [Admin]
      summary: "Erases a tenant. First key only."
      parameters:
        - {name: tenant, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Done"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/settings:
    get:
      tags: [Admin]
      summary: "The settings in force, with secrets masked. First key only."
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Settings"}}
        default: {$ref: "#/components/responses/Error"}
  /admin/sign-in-links:
    post:
      tags: [Admin]
      summary: "Makes a link that signs one browser in to the web UI on this node. First key only."
      responses:
        "201":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/SignInLink"}}
        default: {$ref: "#/components/responses/Error"}
  /me:
    get:
      tags: [Server]
      summary: "Who the caller is, and how much one upload may hold."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Me"}}
        default: {$ref: "#/components/responses/Error"}
  /login:
    post:
      tags: [Server]
      summary: "Trades a password, or a sign-in link's code, for a token."
      security: []
      requestBody:
        required: true
        content:
          application/json: {schema: {$ref: "#/components/schemas/SignIn"}}
          application/x-www-form-urlencoded: {schema: {$ref: "#/components/schemas/SignIn"}}
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Token"}}
        default: {$ref: "#/components/responses/Error"}
  /auth-status:
    get:
      tags: [Server]
      summary: "Says that signing in is needed."
      security: []
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/AuthStatus"}}
        default: {$ref: "#/components/responses/Error"}
  /health:
    get:
      tags: [Server]
      summary: "200 when every role is ready."
      security: []
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Health"}}
        default: {$ref: "#/components/responses/Error"}
  /events:
    get:
      tags: [Documents]
      summary: "The knowledge base's events, as Server-Sent Events. Each `data` is one CloudEvent."
      parameters:
        - $ref: "#/components/parameters/Tenant"
        - $ref: "#/components/parameters/Kb"
        - {name: Last-Event-ID, in: header, description: "The last `id` received, or 0 for all that are kept.", schema: {type: string}}
        - {name: all_kbs, in: query, description: "Every knowledge base that the credential reaches.", schema: {type: boolean}}
      responses:
        "200":
          description: A stream that lasts.
          content:
            text/event-stream: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /admin/kafka-config:
    get:
      tags: [Admin]
      summary: "How another program reaches the inbox and the events. First key only."
      responses:
        "200":
          description: Done. Only the embedded broker has a `username` and `password`.
          content:
            application/json:
              schema:
                type: object
                required: [bootstrap_servers, inbox_topic, events_topic, properties, java, librdkafka]
                properties:
                  bootstrap_servers: {type: string}
                  inbox_topic: {type: string}
                  events_topic: {type: string}
                  username: {type: string}
                  password: {type: string}
                  properties: {type: object, additionalProperties: {type: string}}
                  java: {type: object, additionalProperties: {type: string}}
                  librdkafka: {type: object, additionalProperties: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /metrics:
    get:
      tags: [Server]
      summary: "This node's metrics, for Prometheus. Needs a key of the tenant `default`."
      responses:
        "200":
          description: Done.
          content:
            text/plain: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /health/storage:
    get:
      tags: [Server]
      summary: "Roles, backlog, model services and confinement. First key only."
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Storage"}}
        default: {$ref: "#/components/responses/Error"}
  /:
    get:
      tags: [Server]
      summary: "Leads to the web UI."
      security: []
      responses:
        "307": {description: To /webui.}
        default: {$ref: "#/components/responses/Error"}
  /webui:
    get:
      tags: [Server]
      summary: "The web UI."
      security: []
      responses:
        "200":
          description: Done.
          content:
            text/html: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /webui/{folder}/{file}:
    get:
      tags: [Server]
      summary: "Its scripts and styles."
      security: []
      parameters:
        - {name: folder, in: path, required: true, schema: {type: string}}
        - {name: file, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: Done.
          content:
            text/javascript: {schema: {type: string}}
            text/css: {schema: {type: string}}
            image/svg+xml: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /docs:
    get:
      tags: [Server]
      summary: "This description in Swagger UI."
      security: []
      responses:
        "200":
          description: Done.
          content:
            text/html: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /redoc:
    get:
      tags: [Server]
      summary: "This description in ReDoc."
      security: []
      responses:
        "200":
          description: Done.
          content:
            text/html: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /docs/{part}:
    get:
      tags: [Server]
      summary: "Scripts and styles of those pages."
      security: []
      parameters:
        - {name: part, in: path, required: true, schema: {type: string}}
      responses:
        "200":
          description: Done.
          content:
            text/javascript: {schema: {type: string}}
            text/css: {schema: {type: string}}
        default: {$ref: "#/components/responses/Error"}
  /openapi.json:
    get:
      tags: [Server]
      summary: "This description."
      security: []
      responses:
        "200":
          description: Done.
          content:
            application/json: {schema: {$ref: "#/components/schemas/Description"}}
        default: {$ref: "#/components/responses/Error"}
components:
  securitySchemes:
    key: {type: apiKey, in: header, name: X-API-Key}
    bearer: {type: http, scheme: bearer, description: A key or a token.}
    basic: {type: http, scheme: basic}
  parameters:
    Tenant: {name: X-Tenant-ID, in: header, schema: {type: string}}
    Kb: {name: X-KB-ID, in: header, schema: {type: string}}
  responses:
    Error:
      description: The detail names the cause and the remedy. A 429 or 503 carries Retry-After.
      content:
        application/json: {schema: {$ref: "#/components/schemas/Error"}}
    McpError:
      description: A JSON-RPC error. Its data is the refusal in the usual form.
      content:
        application/json: {schema: {allOf: [{$ref: "#/components/schemas/McpResponse"}, {required: [error]}]}}
    OpenAiError:
      description: OpenAI's error, beside the usual fields.
      content:
        application/json:
          schema:
            type: object
            required: [error, detail, error_code, request_id]
            properties:
              error: {type: object, required: [message, type, param, code]}
    DifyError:
      description: Dify's error. A credential that is refused gets 403.
      content:
        application/json:
          schema:
            type: object
            required: [error_code, error_msg, data]
            properties:
              error_code: {type: integer}
              error_msg: {type: string}
              data: {$ref: "#/components/schemas/Error"}
    StillGoing:
      description: It is safe, but reads did not show it within 10 s.
      content:
        application/json: {schema: {type: object, required: [status, message]}}
  schemas:
    Error:
      type: object
      required: [detail, error_code, request_id]
      additionalProperties: false
      properties:
        detail: {type: string}
        error_code: {type: string}
        request_id: {type: string}
        error: {type: string}
    Done:
      type: object
      required: [status]
      additionalProperties: false
      properties:
        status: {type: string}
        message: {type: string}
        doc_id: {type: string}
    Question:
      type: object
      required: [query]
      properties:
        query: {type: string}
        mode: {type: string, enum: [mix, naive, local, global, hybrid, bypass]}
        filter: {$ref: "#/components/schemas/Filter"}
        top_k: {type: integer}
        chunk_top_k: {type: integer}
        max_entity_tokens: {type: integer}
        max_relation_tokens: {type: integer}
        max_total_tokens: {type: integer}
        conversation_history: {type: array, items: {$ref: "#/components/schemas/Message"}}
        user_prompt: {type: string}
        response_type: {type: string}
        hl_keywords: {type: array, items: {type: string}}
        ll_keywords: {type: array, items: {type: string}}
        enable_rerank: {type: boolean}
        only_need_context: {type: boolean}
        only_need_prompt: {type: boolean}
        include_references: {type: boolean}
        include_chunk_content: {type: boolean}
        include_progress: {type: boolean}
        stream: {type: boolean}
      examples: [{query: "Who founded Zorbix?"}]
    Filter:
      type: object
      properties:
        doc_ids: {type: array, items: {type: string}}
        path_prefix: {type: string}
        metadata: {type: object}
    Message:
      type: object
      required: [role]
      properties:
        role: {type: string}
        content: {type: string}
    Answer:
      type: object
      required: [response, usage, response_time]
      additionalProperties: false
      properties:
        response: {type: string}
        references: {type: array, items: {$ref: "#/components/schemas/Reference"}}
        refused: {type: string, enum: [no_context, injection, budget]}
        usage: {$ref: "#/components/schemas/Usage"}
        warnings: {type: array, items: {$ref: "#/components/schemas/Cause"}}
        response_time: {type: number}
    AnswerLine:
      type: object
      additionalProperties: false
      properties:
        references: {type: array, items: {$ref: "#/components/schemas/Reference"}}
        response: {type: string}
        progress: {type: string}
        refused: {type: string, enum: [no_context, injection, budget]}
        usage: {$ref: "#/components/schemas/Usage"}
        warnings: {type: array, items: {$ref: "#/components/schemas/Cause"}}
        response_time: {type: number}
        error: {type: string}
        error_code: {type: string}
    Usage:
      type: object
      required: [prompt_tokens, completion_tokens, total_tokens]
      additionalProperties: false
      properties:
        prompt_tokens: {type: integer}
        completion_tokens: {type: integer}
        total_tokens: {type: integer}
    Cause:
      type: object
      required: [error_code, detail]
      additionalProperties: false
      properties:
        error_code: {type: string}
        detail: {type: string}
    Reference:
      type: object
      required: [id, reference_id, title, file_path, updated_at, pages, stale]
      additionalProperties: false
      properties:
        id: {type: string}
        reference_id: {type: string}
        title: {type: string}
        file_path: {type: string}
        updated_at: {type: string, format: date-time}
        pages: {type: array, items: {type: integer}}
        stale: {type: boolean}
        content: {type: array, items: {type: string}}
    Evidence:
      type: object
      required: [status, message, data, metadata]
      additionalProperties: false
      properties:
        status: {type: string, enum: [success, failure]}
        message: {type: string}
        data: {$ref: "#/components/schemas/Found"}
        metadata: {$ref: "#/components/schemas/QueryMetadata"}
        warnings: {type: array, items: {$ref: "#/components/schemas/Cause"}}
    Found:
      type: object
      required: [entities, relationships, chunks, references]
      additionalProperties: false
      properties:
        entities: {type: array, items: {$ref: "#/components/schemas/Entity"}}
        relationships: {type: array, items: {$ref: "#/components/schemas/Relation"}}
        chunks: {type: array, items: {$ref: "#/components/schemas/FoundChunk"}}
        references: {type: array, items: {$ref: "#/components/schemas/Reference"}}
    FoundChunk:
      type: object
      required: [id, chunk_id, doc_id, reference_id, file_path, title, content, score]
      additionalProperties: false
      properties:
        id: {type: string}
        chunk_id: {type: string}
        doc_id: {type: string}
        reference_id: {type: string}
        file_path: {type: string}
        title: {type: string}
        content: {type: string}
        score: {type: number}
        page: {type: integer}
        sheet: {type: string}
        heading: {type: string}
    QueryMetadata:
      type: object
      required: [mode, query_mode, high_level_keywords, low_level_keywords, keywords, processing_info]
      additionalProperties: false
      properties:
        mode: {type: string}
        query_mode: {type: string}
        high_level_keywords: {type: array, items: {type: string}}
        low_level_keywords: {type: array, items: {type: string}}
        keywords: {type: object, additionalProperties: {type: array, items: {type: string}}}
        processing_info: {type: object, additionalProperties: {type: integer}}
    Entity:
      type: object
      required: [entity_name, entity_type, description, source_id, file_path]
      properties:
        entity_name: {type: string}
        entity_type: {type: string}
        description: {type: string}
        source_id: {type: string}
        file_path: {type: string}
        mentions: {type: integer}
        created_at: {type: integer}
    Relation:
      type: object
      required: [source, target, src_id, tgt_id, description, keywords, weight, source_id, file_path]
      properties:
        source: {type: string}
        target: {type: string}
        src_id: {type: string}
        tgt_id: {type: string}
        description: {type: string}
        keywords: {type: string}
        weight: {type: number}
        source_id: {type: string}
        file_path: {type: string}
        created_at: {type: integer}
    Feedback:
      type: object
      properties:
        rating: {type: string, enum: [up, down]}
        comment: {type: string}
        request_id: {type: string}
        query: {type: string}
      examples: [{rating: up, comment: "Just what I needed."}]
    OneText:
      type: object
      required: [text]
      properties:
        text: {type: string}
        file_source: {type: string}
        external_id: {type: string}
        metadata: {type: object}
        allowed_groups: {type: array, items: {type: string}}
        replace: {type: boolean}
        reparse: {type: boolean}
      examples: [{text: "Zorbix builds pumps in Oslo.", file_source: zorbix.txt}]
    Texts:
      type: object
      required: [texts]
      properties:
        texts: {type: array, items: {type: string}}
        file_sources: {type: array, items: {type: string}}
        external_ids: {type: array, items: {type: string}}
        metadatas: {type: array, items: {type: object}}
        metadata: {type: object}
        allowed_groups: {type: array, items: {type: string}}
        replace: {type: boolean}
        reparse: {type: boolean}
      examples: [{texts: ["Acme makes valves."], file_sources: [acme.txt]}]
    FileForm:
      type: object
      required: [file]
      properties:
        file: {type: string, format: binary}
        external_id: {type: string}
        metadata: {type: object}
        allowed_groups: {type: array, items: {type: string}}
        replace: {type: boolean}
        reparse: {type: boolean}
    FilesForm:
      type: object
      required: [files]
      properties:
        files: {type: array, items: {type: string, format: binary}}
        external_ids: {type: array, items: {type: string}}
        metadatas: {type: string}
        metadata: {type: object}
        allowed_groups: {type: array, items: {type: string}}
        replace: {type: boolean}
        reparse: {type: boolean}
    Accepted:
      type: object
      required: [status, message, track_id]
      additionalProperties: false
      properties:
        status: {type: string}
        message: {type: string}
        track_id: {type: string}
        doc_id: {type: string}
        doc_ids: {type: array, items: {type: string}}
        filename: {type: string}
        filenames: {type: array, items: {type: string}}
    Track:
      type: object
      required: [track_id, status, progress, current_step, documents_total, documents_searchable, documents_processed, documents_failed, documents_skipped, errors, skipped, warnings, waiting_for, started_at, updated_at]
      additionalProperties: false
      properties:
        track_id: {type: string}
        status: {type: string, enum: [pending, processing, processed, failed]}
        progress: {type: number}
        current_step: {type: string}
        documents_total: {type: integer}
        documents_searchable: {type: integer}
        documents_processed: {type: integer}
        documents_failed: {type: integer}
        documents_skipped: {type: integer}
        errors: {type: array, items: {$ref: "#/components/schemas/Notice"}}
        skipped: {type: array, items: {$ref: "#/components/schemas/Notice"}}
        warnings: {type: array, items: {$ref: "#/components/schemas/Notice"}}
        waiting_for: {type: array, items: {$ref: "#/components/schemas/Cause"}}
        started_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
    Notice:
      type: object
      required: [file_path, error_code, detail]
      additionalProperties: false
      properties:
        file_path: {type: string}
        error_code: {type: string}
        detail: {type: string}
    TrackDocuments:
      type: object
      required: [track_id, documents, total_count, status_summary]
      additionalProperties: false
      properties:
        track_id: {type: string}
        documents: {type: array, items: {$ref: "#/components/schemas/Document"}}
        total_count: {type: integer}
        status_summary: {type: object, additionalProperties: {type: integer}}
    Scan:
      type: object
      required: [track_id, status, counts, counters_dropped, samples, created_at, updated_at, version, message]
      additionalProperties: false
      properties:
        track_id: {type: string}
        status: {type: string, enum: [running, completed, failed]}
        counts: {type: object, additionalProperties: {type: integer}}
        counters_dropped: {type: integer}
        samples: {type: object}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
        version: {type: integer}
        message: {type: string}
    Deleted:
      type: object
      required: [status, message, details]
      additionalProperties: false
      properties:
        status: {type: string}
        message: {type: string}
        details: {$ref: "#/components/schemas/DeletedDetails"}
    DeletedDetails:
      type: object
      additionalProperties: false
      properties:
        doc_id: {type: string}
        track_id: {type: string}
        documents_deleted: {type: integer}
        chunks_deleted: {type: integer}
        entities_affected: {type: integer}
        relations_affected: {type: integer}
    Document:
      type: object
      required: [id, file_path, title, status, searchable, stale, chunks_count, content_summary, content_length, media_type, size, sha256, external_id, metadata, allowed_groups, track_id, upload_id, error_code, error_msg, warnings, created_at, updated_at]
      additionalProperties: false
      properties:
        id: {type: string}
        file_path: {type: string}
        title: {type: [string, "null"]}
        status: {type: string, enum: [pending, processing, processed, failed]}
        stage: {type: string, enum: [queued, parsing, embedding, extracting, processed, failed]}
        searchable: {type: boolean}
        stale: {type: boolean}
        chunks_count: {type: integer}
        content_summary: {type: string}
        content_length: {type: integer}
        media_type: {type: [string, "null"]}
        size: {type: integer}
        sha256: {type: string}
        external_id: {type: [string, "null"]}
        metadata: {type: object}
        allowed_groups: {type: array, items: {type: string}}
        track_id: {type: string}
        upload_id: {type: string}
        error_code: {type: [string, "null"]}
        error_msg: {type: [string, "null"]}
        warnings: {type: array, items: {$ref: "#/components/schemas/Notice"}}
        created_at: {type: string, format: date-time}
        updated_at: {type: string, format: date-time}
    Documents:
      type: object
      required: [documents, statuses, total, page, page_size, total_pages]
      additionalProperties: false
      properties:
        documents: {type: array, items: {$ref: "#/components/schemas/Document"}}
        statuses: {type: object, additionalProperties: {type: array, items: {$ref: "#/components/schemas/Document"}}}
        total: {type: integer}
        page: {type: integer}
        page_size: {type: integer}
        total_pages: {type: integer}
    Chunks:
      type: object
      required: [chunks, total, page, page_size, total_pages]
      additionalProperties: false
      properties:
        chunks: {type: array, items: {$ref: "#/components/schemas/Chunk"}}
        total: {type: integer}
        page: {type: integer}
        page_size: {type: integer}
        total_pages: {type: integer}
    Chunk:
      type: object
      required: [id, doc_id, index, content, title]
      additionalProperties: false
      properties:
        id: {type: string}
        doc_id: {type: string}
        index: {type: integer}
        content: {type: string}
        title: {type: string}
        heading: {type: string}
        page: {type: integer}
        sheet: {type: string}
    Listing:
      type: object
      properties:
        status_filter: {type: string}
        status_filters: {type: array, items: {type: string}}
        page: {type: integer}
        page_size: {type: integer}
        sort_field: {type: string, enum: [updated_at, created_at, id, file_path]}
        sort_direction: {type: string, enum: [desc, asc]}
      examples: [{page: 1, page_size: 50}]
    Paginated:
      type: object
      required: [documents, pagination, status_counts]
      additionalProperties: false
      properties:
        documents: {type: array, items: {$ref: "#/components/schemas/Document"}}
        pagination: {$ref: "#/components/schemas/Pagination"}
        status_counts: {type: object, additionalProperties: {type: integer}}
    Pagination:
      type: object
      required: [page, page_size, total_count, total_pages, has_next, has_prev]
      additionalProperties: false
      properties:
        page: {type: integer}
        page_size: {type: integer}
        total_count: {type: integer}
        total_pages: {type: integer}
        has_next: {type: boolean}
        has_prev: {type: boolean}
    Overview:
      type: object
      required: [total, backlog, stages, extractor, failures, rejected, waiting_for]
      additionalProperties: false
      properties:
        total: {type: integer}
        backlog: {type: integer, description: "Documents that are neither processed nor failed."}
        stages:
          type: object
          required: [queued, parsing, embedding, extracting, processed, failed]
          additionalProperties: {type: integer}
        extractor: {type: string, enum: [rules, llm]}
        failures:
          type: array
          items:
            type: object
            required: [error_code, count, examples]
            properties:
              error_code: {type: string}
              count: {type: integer}
              examples: {type: array, items: {$ref: "#/components/schemas/Notice"}}
        rejected:
          type: array
          items:
            type: object
            required: [file_path, error_code, detail, track_id, at]
            additionalProperties: {type: string}
        waiting_for: {type: array, items: {$ref: "#/components/schemas/Cause"}}
    Counts:
      type: object
      required: [status_counts]
      additionalProperties: false
      properties:
        status_counts: {type: object, additionalProperties: {type: integer}}
    Pipeline:
      type: object
      required: [busy, job_name, docs, batchs, cur_batch, latest_message, history_messages, update_status, recovery_required]
      additionalProperties: false
      properties:
        busy: {type: boolean}
        job_name: {type: string}
        job_start: {type: [string, "null"]}
        docs: {type: integer}
        batchs: {type: integer}
        cur_batch: {type: integer}
        latest_message: {type: string}
        history_messages: {type: array, items: {type: string}}
        update_status: {type: object}
        recovery_required: {type: boolean}
        recovery_kind: {type: [string, "null"]}
        recovery_message: {type: [string, "null"]}
    FileTypes:
      type: object
      required: [supported_extensions, engines]
      additionalProperties: false
      properties:
        supported_extensions: {type: array, items: {type: string}}
        engines: {type: object, additionalProperties: {type: array, items: {type: string}}}
    DocumentIds:
      type: object
      required: [doc_ids]
      properties:
        doc_ids: {type: array, items: {type: string}}
      examples: [{doc_ids: [doc-0123]}]
    Graph:
      type: object
      required: [nodes, edges, is_truncated]
      additionalProperties: false
      properties:
        nodes: {type: array, items: {$ref: "#/components/schemas/Node"}}
        edges: {type: array, items: {$ref: "#/components/schemas/Edge"}}
        is_truncated: {type: boolean}
    Node:
      type: object
      required: [id, labels, properties]
      additionalProperties: false
      properties:
        id: {type: string}
        labels: {type: array, items: {type: string}}
        properties: {$ref: "#/components/schemas/Entity"}
    Edge:
      type: object
      required: [id, type, source, target, properties]
      additionalProperties: false
      properties:
        id: {type: string}
        type: {type: string}
        source: {type: string}
        target: {type: string}
        properties: {$ref: "#/components/schemas/Relation"}
    Exists:
      type: object
      required: [exists]
      additionalProperties: false
      properties:
        exists: {type: boolean}
    Edited:
      type: object
      required: [status, message]
      additionalProperties: false
      properties:
        status: {type: string}
        message: {type: string}
        data: {type: object}
        operation_summary: {type: object}
        doc_id: {type: string}
        status_code: {type: integer}
        file_path: {type: [string, "null"]}
    NewEntity:
      type: object
      required: [entity_name, entity_data]
      properties:
        entity_name: {type: string}
        entity_data: {type: object}
      examples: [{entity_name: Bergen, entity_data: {entity_type: location}}]
    EntityChange:
      type: object
      required: [entity_name, updated_data]
      properties:
        entity_name: {type: string}
        updated_data: {type: object}
        allow_rename: {type: boolean}
        allow_merge: {type: boolean}
      examples: [{entity_name: Zorbix, updated_data: {description: A maker of pumps.}}]
    Merge:
      type: object
      required: [entities_to_change, entity_to_change_into]
      properties:
        entities_to_change: {type: array, items: {type: string}}
        entity_to_change_into: {type: string}
      examples: [{entities_to_change: [Oslo], entity_to_change_into: Christiania}]
    EntityName:
      type: object
      required: [entity_name]
      properties:
        entity_name: {type: string}
      examples: [{entity_name: Oslo}]
    NewRelation:
      type: object
      required: [source_entity, target_entity, relation_data]
      properties:
        source_entity: {type: string}
        target_entity: {type: string}
        relation_data: {type: object}
      examples: [{source_entity: Zorbix, target_entity: Turku, relation_data: {keywords: ships to}}]
    RelationChange:
      type: object
      required: [source_id, target_id, updated_data]
      properties:
        source_id: {type: string}
        target_id: {type: string}
        updated_data: {type: object}
      examples: [{source_id: Oslo, target_id: Zorbix, updated_data: {keywords: founded}}]
    RelationEnds:
      type: object
      required: [source_entity, target_entity]
      properties:
        source_entity: {type: string}
        target_entity: {type: string}
      examples: [{source_entity: Oslo, target_entity: Zorbix}]
    McpMessage:
      type: object
      required: [jsonrpc, method]
      properties:
        jsonrpc: {const: "2.0"}
        id: {type: [string, integer]}
        method: {type: string}
        params: {type: object}
      examples: [{jsonrpc: "2.0", id: 1, method: tools/call, params: {name: search, arguments: {query: "Who founded Zorbix?"}}}]
    McpResponse:
      type: object
      required: [jsonrpc, id]
      additionalProperties: false
      properties:
        jsonrpc: {const: "2.0"}
        id: {type: [string, integer, "null"]}
        result: {type: object}
        error: {type: object, required: [code, message]}
    OpenAiModels:
      type: object
      required: [object, data]
      properties:
        object: {const: list}
        data: {type: array, items: {type: object, required: [id, object, created, owned_by]}}
    OpenAiChat:
      type: object
      required: [messages]
      properties:
        model: {type: string, description: "`sluice/NAME` chooses a knowledge base. Any other name is taken for Sluice."}
        messages:
          type: array
          items: {type: object, required: [role], properties: {role: {type: string}, content: {type: [string, array, "null"]}}}
        stream: {type: boolean}
        stream_options: {type: object, properties: {include_usage: {type: boolean}}}
      examples: [{model: sluice, messages: [{role: user, content: "Who founded Zorbix?"}]}]
    OpenAiCompletion:
      type: object
      required: [id, object, created, model, choices, usage]
      properties:
        choices: {type: array, items: {type: object, required: [index, message, finish_reason]}}
        usage: {type: object, required: [prompt_tokens, completion_tokens, total_tokens]}
    DifyQuestion:
      type: object
      properties:
        knowledge_id: {type: string}
        query: {type: string}
        retrieval_setting:
          type: object
          properties:
            top_k: {type: integer, minimum: 1, maximum: 1000, default: 10}
            score_threshold: {type: number, minimum: 0, maximum: 1}
        metadata_condition:
          type: [object, "null"]
          properties:
            logical_operator: {enum: [and, or]}
            conditions: {type: array, items: {type: object, required: [name, comparison_operator]}}
      examples: [{knowledge_id: default, query: "Who founded Zorbix?", retrieval_setting: {top_k: 3, score_threshold: 0.5}}]
    DifyRecords:
      type: object
      required: [records]
      additionalProperties: false
      properties:
        records:
          type: array
          items:
            type: object
            required: [content, score, title, metadata]
            properties:
              score: {type: number, minimum: 0, maximum: 1}
              metadata: {type: object}
    OllamaChat:
      type: object
      required: [messages]
      properties:
        model: {type: string}
        messages: {type: array, items: {$ref: "#/components/schemas/Message"}}
        system: {type: string}
        stream: {type: boolean}
      examples: [{model: sluice, messages: [{role: user, content: "Who founded Zorbix?"}]}]
    OllamaPrompt:
      type: object
      required: [prompt]
      properties:
        model: {type: string}
        prompt: {type: string}
        system: {type: string}
        stream: {type: boolean}
      examples: [{model: sluice, prompt: "Who founded Zorbix?"}]
    OllamaReply:
      type: object
      additionalProperties: false
      properties:
        model: {type: string}
        created_at: {type: string, format: date-time}
        message: {$ref: "#/components/schemas/Message"}
        response: {type: string}
        done: {type: boolean}
        done_reason: {type: string}
        context: {type: array, items: {type: integer}}
        total_duration: {type: integer}
        load_duration: {type: integer}
        prompt_eval_count: {type: integer}
        prompt_eval_duration: {type: integer}
        eval_count: {type: integer}
        eval_duration: {type: integer}
        error: {type: string}
    OllamaModels:
      type: object
      required: [models]
      additionalProperties: false
      properties:
        models: {type: array, items: {$ref: "#/components/schemas/OllamaModel"}}
    OllamaModel:
      type: object
      required: [name, model, size, digest, details]
      additionalProperties: false
      properties:
        name: {type: string}
        model: {type: string}
        size: {type: integer}
        digest: {type: string}
        details: {type: object}
        modified_at: {type: string, format: date-time}
        expires_at: {type: string, format: date-time}
        size_vram: {type: integer}
    OllamaVersion:
      type: object
      required: [version]
      additionalProperties: false
      properties:
        version: {type: string}
    Holder:
      type: object
      required: [id]
      additionalProperties: false
      properties:
        id: {type: string}
        documents: {type: integer}
        bytes: {type: integer}
        quota_documents: {type: integer}
        quota_bytes: {type: integer}
    KnowledgeBases:
      type: object
      required: [kbs]
      additionalProperties: false
      properties:
        kbs: {type: array, items: {$ref: "#/components/schemas/Holder"}}
    Tenants:
      type: object
      required: [tenants]
      additionalProperties: false
      properties:
        tenants: {type: array, items: {$ref: "#/components/schemas/Holder"}}
    NewName:
      type: object
      required: [id]
      properties:
        id: {type: string}
      examples: [{id: manuals}]
    NewTenant:
      type: object
      required: [id]
      properties:
        id: {type: string}
        quota_documents: {type: integer}
        quota_bytes: {type: integer}
      examples: [{id: acme}]
    Quota:
      type: object
      properties:
        quota_documents: {type: integer}
        quota_bytes: {type: integer}
      examples: [{quota_documents: 10000}]
    NewKey:
      type: object
      properties:
        name: {type: string}
        rate: {type: integer}
        role: {type: string, enum: [read, write, admin]}
        kbs: {type: array, items: {type: string}}
        groups: {type: array, items: {type: string}}
      examples: [{name: importer, role: write}]
    NewUser:
      type: object
      required: [name, password]
      properties:
        name: {type: string}
        password: {type: string}
        role: {type: string, enum: [read, write, admin]}
        kbs: {type: array, items: {type: string}}
        groups: {type: array, items: {type: string}}
      examples: [{name: analyst, password: a long passphrase}]
    Credential:
      type: object
      required: [name, tenant, role, kbs, groups, created_at]
      additionalProperties: false
      properties:
        id: {type: string}
        key: {type: string}
        name: {type: string}
        tenant: {type: string}
        role: {type: string, enum: [read, write, admin]}
        kbs: {type: array, items: {type: string}}
        groups: {type: array, items: {type: string}}
        rate: {type: integer}
        created_at: {type: string, format: date-time}
    Keys:
      type: object
      required: [keys]
      additionalProperties: false
      properties:
        keys: {type: array, items: {$ref: "#/components/schemas/Credential"}}
    Users:
      type: object
      required: [users]
      additionalProperties: false
      properties:
        users: {type: array, items: {$ref: "#/components/schemas/Credential"}}
    Settings:
      type: object
      required: [settings]
      properties:
        settings:
          type: array
          items:
            type: object
            required: [key, variable, changed, description]
            additionalProperties: false
            properties:
              key: {type: string}
              variable: {type: string}
              value: {type: string}
              changed: {type: boolean}
              description: {type: string}
    Me:
      type: object
      required: [kind, id, role, tenant, kb, upload_size, batch_items]
      additionalProperties: false
      properties:
        kind: {type: string, enum: [operator, service, user]}
        id: {type: string}
        role: {type: string, enum: [read, write, admin]}
        tenant: {type: string}
        kb: {type: string}
        upload_size: {type: integer}
        batch_items: {type: integer}
    SignInLink:
      type: object
      required: [path, expires_in]
      additionalProperties: false
      properties:
        path: {type: string}
        expires_in: {type: integer}
    SignIn:
      type: object
      anyOf: [{required: [username, password]}, {required: [code]}]
      properties:
        code: {type: string}
        username: {type: string}
        password: {type: string}
      examples: [{username: analyst, password: a long passphrase}]
    Token:
      type: object
      required: [access_token, token_type, expires_in, core_version, api_version, auth_mode, webui_title, webui_description]
      additionalProperties: false
      properties:
        access_token: {type: string}
        token_type: {type: string}
        expires_in: {type: integer}
        core_version: {type: string}
        api_version: {type: string}
        auth_mode: {type: string}
        webui_title: {type: string}
        webui_description: {type: string}
    AuthStatus:
      type: object
      required: [auth_configured, core_version, api_version, auth_mode, webui_title, webui_description]
      additionalProperties: false
      properties:
        auth_configured: {type: boolean}
        visitors: {type: boolean, description: "Whether a knowledge base answers without a credential."}
        core_version: {type: string}
        api_version: {type: string}
        auth_mode: {type: string}
        webui_title: {type: string}
        webui_description: {type: string}
    Health:
      type: object
      required: [status, version, storage_status, llm_status, embedding_status, rerank_status, pipeline_busy, pipeline_active, core_version, api_version, auth_mode, webui_title, webui_description]
      additionalProperties: false
      properties:
        status: {type: string}
        version: {type: string}
        storage_status: {type: string}
        llm_status: {type: string}
        embedding_status: {type: string}
        rerank_status: {type: string}
        pipeline_busy: {type: boolean}
        pipeline_active: {type: boolean}
        core_version: {type: string}
        api_version: {type: string}
        auth_mode: {type: string}
        webui_title: {type: string}
        webui_description: {type: string}
    Storage:
      type: object
      required: [status, roles, models, confinement, backlog]
      additionalProperties: false
      properties:
        status: {type: string}
        roles: {type: object, additionalProperties: {type: string}}
        models: {type: object}
        confinement: {type: object}
        backlog: {type: array, items: {type: object}}
    Description:
      type: object
      required: [openapi, paths]
      properties:
        openapi: {type: string}
        paths: {type: object}
